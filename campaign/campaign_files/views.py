from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from campaign.accounts.access import account
from campaign.campaign_files import downloads, importing
from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.core.files import MEGABYTE
from campaign.core.forms import Form
from campaign.core.pages import posted
from campaign.core.policies import signed_in


class CampaignFileForm(Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        allow_empty_file=True,
        error_messages={"required": gettext_lazy("Choose a file.")},
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )


@signed_in
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            campaign = importing.import_campaign(form.cleaned_data["file"], account(request))
        except ValidationError as error:
            form.add_error("file", error)
        else:
            messages.success(request, _("Imported. Now invite the players, and give each their character."))
            return redirect(campaign)
    return render(
        request,
        "campaign_files/import.html",
        {"form": form, "limit": f"{settings.LARGEST_UPLOAD // MEGABYTE:,}"},
    )


@for_gms
@require_safe
def export_campaign(request: HttpRequest, member: Member) -> Any:
    return downloads.download_campaign(member)


@for_members
@require_safe
def export_sheet(request: HttpRequest, member: Member, character_id: int) -> Any:
    return downloads.download_sheet(member, character_id)
