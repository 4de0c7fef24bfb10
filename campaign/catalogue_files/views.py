"""The import page and the exports, which a campaign and the admin panel share."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.campaigns.access import for_gms, for_gms_without_lock
from campaign.campaigns.models import Member
from campaign.catalogue_files.columns import Kind
from campaign.catalogue_files.display import result_context
from campaign.catalogue_files.exporting import FORMATS, download
from campaign.catalogue_files.formats.grid import MAX_BYTES, too_large
from campaign.catalogue_files.forms import ImportForm
from campaign.catalogue_files.parsing import parse_file
from campaign.catalogue_files.planning import plan_for
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import import_into
from campaign.core.pages import posted


def import_page(
    request: HttpRequest, scope: Scope, form: ImportForm, template: str, **context: Any
) -> HttpResponse:
    """`context` has `back`, the address of the list, and whatever `template` needs."""
    context |= {"form": form, "kind": scope.kind, "largest": MAX_BYTES, "too_large": too_large()}
    context["guide"] = [it for it in scope.kind.columns.values() if it.hint]
    if form.is_valid():
        parsed = parse_file(scope.kind, form.content(), form.choices(scope.kind), scope.filter_parser())
        if (agreed := request.POST.get("apply")) is None:
            plan = plan_for(scope, parsed)
        else:
            plan = import_into(scope, parsed, only_if=agreed, editor_id=None if scope.gm else request.user.pk)
            context["outdated"] = not plan.applied
        context |= result_context(parsed, plan)
    if request.headers.get("Accept") == "application/json":
        # For static/js/import.js, which stays on the page so that the browser keeps the file.
        return JsonResponse({"html": render_to_string("catalogue_files/result.html", context)})
    return render(request, template, context)


def export_file(request: HttpRequest, scope: Scope) -> FileResponse:
    extension = request.GET.get("as", "xlsx")
    if extension not in FORMATS:
        raise Http404
    return download(scope, extension, template="template" in request.GET)


@for_gms_without_lock
def import_entries(request: HttpRequest, member: Member, kind: Kind) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    back, export = (reverse(name, args=[member.campaign_id]) for name in (kind.key, f"{kind.key}-export"))
    return import_page(
        request, Scope(kind, member), form, "catalogue_files/import.html", back=back, export=export
    )


@for_gms
def export_entries(request: HttpRequest, member: Member, kind: Kind) -> Any:
    return export_file(request, Scope(kind, member))
