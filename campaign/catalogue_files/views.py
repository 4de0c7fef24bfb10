from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.catalogue_files.columns import Kind
from campaign.catalogue_files.forms import ImportForm
from campaign.catalogue_files.page import export_file, import_page
from campaign.catalogue_files.scopes import Scope
from campaign.core.pages import posted


@for_gms
def import_entries(request: HttpRequest, member: Member, kind: Kind) -> Any:
    form = ImportForm(posted(request), request.FILES or None)
    back, export = (reverse(name, args=[member.campaign_id]) for name in (kind.key, f"{kind.key}-export"))
    return import_page(
        request, Scope(kind, member), form, "catalogue_files/import.html", back=back, export=export
    )


@for_gms
def export_entries(request: HttpRequest, member: Member, kind: Kind) -> Any:
    return export_file(request, Scope(kind, member))
