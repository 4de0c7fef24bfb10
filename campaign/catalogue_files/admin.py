"""Adds import and export to the admin pages of items and creatures, whose apps lie below this one."""

from contextlib import AbstractContextManager
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _

from campaign.catalogue_files.columns import CREATURES, ITEMS, Kind
from campaign.catalogue_files.forms import SiteImportForm
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.views import export_file, import_page
from campaign.catalogues.entry_admin import GENERAL, EntryAdmin, catalogue_choices, chosen_catalogue
from campaign.characters.records import watching_holders
from campaign.core.pages import posted
from campaign.creatures.admin import CreatureAdmin
from campaign.items.admin import ItemAdmin


class WithFiles(EntryAdmin):
    kind: Kind
    change_list_template = "admin/catalogue_files/entry_list.html"

    def watching(self, entries: QuerySet) -> AbstractContextManager[None]:
        return watching_holders(entries)

    def get_urls(self) -> list[URLPattern]:
        views = {"import": self.import_view, "export": self.export_view}
        ours = [
            path(f"{name}/", self.admin_site.admin_view(it), name=self._route(name))
            for name, it in views.items()
        ]
        return [*ours, *super().get_urls()]

    def _route(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def import_view(self, request: HttpRequest) -> Any:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        initial = {"catalogue": request.GET.get("catalogue", GENERAL)}
        form = SiteImportForm(posted(request), request.FILES or None, initial=initial)
        catalogue = chosen_catalogue(form.cleaned_data["catalogue"]) if form.is_valid() else None
        return import_page(
            request,
            Scope(self.kind, catalogue=catalogue),
            form,
            "admin/catalogue_files/import.html",
            **self.admin_site.each_context(request),
            title=_("Import and export"),
            opts=self.opts,
            back=reverse(f"admin:{self._route('changelist')}"),
            export=reverse(f"admin:{self._route('export')}"),
            catalogues=catalogue_choices(),
        )

    def export_view(self, request: HttpRequest) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        choice = request.GET.get("catalogue", GENERAL)
        if choice not in dict(catalogue_choices()):
            raise Http404
        return export_file(request, Scope(self.kind, catalogue=chosen_catalogue(choice)))


admin.site.unregister([ITEMS.model, CREATURES.model])


@admin.register(ITEMS.model)
class ItemsWithFiles(WithFiles, ItemAdmin):
    kind = ITEMS


@admin.register(CREATURES.model)
class CreaturesWithFiles(WithFiles, CreatureAdmin):
    kind = CREATURES
