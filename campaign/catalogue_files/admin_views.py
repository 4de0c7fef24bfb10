"""Import and export in the admin panel, beside the lists of items and creatures."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext as _

from campaign.catalogue_files.columns import KINDS, Kind
from campaign.catalogue_files.forms import SiteImportForm
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.views import export_file, import_page
from campaign.catalogues.entry_admin import GENERAL, catalogue_choices, chosen_catalogue
from campaign.core.pages import posted


def _route(kind: Kind, action: str) -> str:
    return f"{kind.model._meta.app_label}_{kind.model._meta.model_name}_{action}"


def import_entries(request: HttpRequest, kind: Kind) -> HttpResponse:
    model_admin = admin.site.get_model_admin(kind.model)
    if not (model_admin.has_add_permission(request) and model_admin.has_change_permission(request)):
        raise PermissionDenied
    initial = {"catalogue": request.GET.get("catalogue", GENERAL)}
    form = SiteImportForm(posted(request), request.FILES or None, initial=initial)
    catalogue = chosen_catalogue(form.cleaned_data["catalogue"]) if form.is_valid() else None
    return import_page(
        request,
        Scope(kind, catalogue=catalogue),
        form,
        "admin/catalogue_files/import.html",
        **admin.site.each_context(request),
        title=_("Import and export"),
        opts=kind.model._meta,
        back=reverse(f"admin:{_route(kind, 'changelist')}"),
        export=reverse(f"admin:{_route(kind, 'export')}"),
        catalogues=catalogue_choices(),
    )


def export_entries(request: HttpRequest, kind: Kind) -> FileResponse:
    if not admin.site.get_model_admin(kind.model).has_view_permission(request):
        raise PermissionDenied
    choice = request.GET.get("catalogue", GENERAL)
    if choice not in dict(catalogue_choices()):
        raise Http404
    return export_file(request, Scope(kind, catalogue=chosen_catalogue(choice)))


urlpatterns = [
    path(
        f"{kind.model._meta.app_label}/{kind.model._meta.model_name}/{action}/",
        admin.site.admin_view(view),
        {"kind": kind},
        name=_route(kind, action),
    )
    for kind in KINDS.values()
    for action, view in (("import", import_entries), ("export", export_entries))
]
