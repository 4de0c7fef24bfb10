from contextlib import nullcontext
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from campaign.catalogues import services
from campaign.catalogues.forms import AdminForm
from campaign.catalogues.models import Catalogue, CatalogueEntry
from campaign.catalogues.uses import ids_in_use
from campaign.core import db
from campaign.core.ordering import as_read
from campaign.core.search import matching

GENERAL = "general"
GENERAL_LABEL = _("General catalogue")
AS_IT_IS = _("Leave as it is")
# The admin's own number box would refuse `4-`, and it has no styles for the pages' chips.
WIDGETS: Any = {
    db.NumberField: {"widget": forms.TextInput},
    db.WordsField: {"widget": forms.CheckboxSelectMultiple},
}


def catalogue_choices() -> list[tuple[str, str]]:
    return [(GENERAL, str(GENERAL_LABEL)), *((str(it.pk), str(it)) for it in Catalogue.objects.all())]


def chosen_catalogue(choice: str) -> Catalogue | None:
    return None if choice == GENERAL else Catalogue.objects.get(pk=choice)


def yes_no_or_leave(label: Any) -> forms.Field:
    choices = [("", AS_IT_IS), ("yes", _("Yes")), ("no", _("No"))]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="yes".__eq__, empty_value=None, required=False
    )


class BulkForm(forms.Form):
    """A field that is left empty changes nothing."""

    catalogue = forms.ChoiceField(
        label=_("Catalogue"), choices=lambda: [("", AS_IT_IS), *catalogue_choices()], required=False
    )
    sample = yes_no_or_leave(_("Sample"))

    def clean(self) -> dict[str, Any]:
        filled = {name: value for name, value in self.cleaned_data.items() if value not in (None, "", [])}
        if "catalogue" in filled:
            filled["catalogue"] = chosen_catalogue(filled["catalogue"])
        return filled

    def values_for(self, entry: Any) -> dict[str, Any]:
        return dict(self.cleaned_data)


class CatalogueFilter(admin.SimpleListFilter):
    title = _("catalogue")
    parameter_name = "catalogue"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return catalogue_choices()

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if (choice := self.value()) is None:
            return queryset
        known = choice in dict(self.lookup_choices)
        return queryset.filter(catalogue=chosen_catalogue(choice)) if known else queryset.none()


class EntryAdmin(admin.ModelAdmin):
    """The site's own entries. A campaign's are its GM's secrets, and never appear here."""

    search_fields = ["search_text"]
    list_select_related = ["catalogue"]
    view_on_site = False
    actions = ["edit_together", "duplicate", "retire", "restore"]
    change_list_template = "admin/catalogues/entry_list.html"
    change_form_template = "admin/catalogues/entry_form.html"
    bulk_form = BulkForm
    # The path from an entry to each kind of place that uses it, by the name of its count.
    counted: dict[str, str] = {}
    form = AdminForm
    formfield_overrides = WIDGETS

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        itself = self.model._default_manager.filter(pk=OuterRef("pk")).values("pk")
        counts = {
            name: Subquery(itself.annotate(places=Count(path, distinct=True)).values("places"))
            for name, path in self.counted.items()
        }
        entries: QuerySet = super().get_queryset(request).filter(campaign=None).annotate(**counts)
        return entries

    def get_ordering(self, request: HttpRequest) -> Any:
        return [as_read()]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        names = sorted(
            self.get_fields(request, obj), key=lambda it: (it != "name", it in ("sample", "retired"))
        )
        english = [name for name in names if str(name).endswith("_en")]
        return [
            (None, {"fields": [it for it in names if it not in english]}),
            (_("In English"), {"fields": english}),
        ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        # Postgres refuses a NUL, and a filter's value comes straight from the address.
        return "\0" not in value and super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        return matching(queryset, search_term), False

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        field = super().formfield_for_foreignkey(db_field, request, **options)
        assert field is not None
        field.empty_label = GENERAL_LABEL
        return field

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        return db_field.formfield(widget=forms.Select, empty="---------")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **options: Any) -> HttpResponse:
        entry = self.get_object(request, object_id) if request.method == "POST" else None
        with services.changing_site_entries(entry.as_queryset()) if entry else nullcontext():
            return super().change_view(request, object_id, *args, **options)

    @admin.display(description=_("Catalogue"), ordering="catalogue__name")
    def catalogue_name(self, entry: CatalogueEntry) -> str:
        return str(entry.catalogue or GENERAL_LABEL)

    @admin.display(description=_("On offer"), ordering="retired", boolean=True)
    def on_offer(self, entry: CatalogueEntry) -> bool:
        return not entry.retired

    @admin.action(description=_("Edit together"), permissions=["change"])
    def edit_together(self, request: HttpRequest, chosen: QuerySet) -> HttpResponse | None:
        form = self.bulk_form(request.POST if "apply" in request.POST else None)
        if form.is_valid():
            self._change(request, chosen, form.values_for)
            return None
        context = {
            **self.admin_site.each_context(request),
            "title": _("Edit together"),
            "opts": self.opts,
            "form": form,
            "count": chosen.count(),
            "in_use": len(ids_in_use(chosen)),
            "ticked": request.POST.getlist("_selected_action"),
        }
        return TemplateResponse(request, "admin/catalogues/edit_together.html", context)

    @admin.action(description=_("Duplicate"), permissions=["add"])
    def duplicate(self, request: HttpRequest, chosen: QuerySet) -> None:
        count = services.copy_site_entries(request.user.pk, chosen)
        self.message_user(request, _("Copies made: %(count)s.") % {"count": count})

    @admin.action(description=_("Retire"), permissions=["change"])
    def retire(self, request: HttpRequest, chosen: QuerySet) -> None:
        self._change(request, chosen, lambda entry: {"retired": True})

    @admin.action(description=_("Offer again"), permissions=["change"])
    def restore(self, request: HttpRequest, chosen: QuerySet) -> None:
        self._change(request, chosen, lambda entry: {"retired": False})

    def _change(self, request: HttpRequest, chosen: QuerySet, values_for: Any) -> None:
        count = services.change_site_entries(request.user.pk, chosen, values_for)
        self.message_user(request, _("Changed: %(count)s.") % {"count": count})
