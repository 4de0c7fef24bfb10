from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.admin_lines import Lines, LinesField, LinesForm, read_fields
from campaign.catalogues.entry_admin import WIDGETS, BulkForm, CatalogueFilter, EntryAdmin
from campaign.catalogues.forms import AdminEditForm
from campaign.catalogues.free_fields import FOR_PLAYERS, Rows
from campaign.core import db
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item, ItemEffect

SHOWN = "*"


class EffectInline(admin.StackedInline):
    model = ItemEffect
    form = AdminEditForm
    formfield_overrides = WIDGETS | {db.TermsField: {"help_text": _("With commas between them.")}}
    fields = ["value", "rolls", "attributes", ("skills", "tags"), "hidden"]
    max_num = MAX_EFFECTS

    def get_formset(self, request: HttpRequest, obj: Item | None = None, **options: Any) -> Any:
        return super().get_formset(request, obj, validate_max=True, **options)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.get_model_admin(Item).has_view_permission(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Effects are part of their item, and need no rights of their own."""
        items = self.admin_site.get_model_admin(Item)
        return items.has_change_permission(request, obj) if obj else items.has_add_permission(request)

    has_add_permission = has_delete_permission = has_change_permission

    def get_extra(self, request: HttpRequest, obj: Item | None = None, **options: Any) -> int:
        return 0 if obj else 1


def _free_fields(lines: Lines) -> Rows:
    rows = read_fields([(name.removeprefix(SHOWN).strip(), value) for name, value in lines])
    return [
        row | {FOR_PLAYERS: True} if name.startswith(SHOWN) else row
        for row, (name, _value) in zip(rows, lines, strict=True)
    ]


class ItemAdminForm(LinesForm):
    free_fields_text = LinesField(
        _("Free fields"),
        _("A line each: “Price: 40 gold”. Players see one that starts with a star."),
        _free_fields,
    )

    def stored_lines(self) -> dict[str, Iterable[tuple[str, Any]]]:
        rows = self.instance.free_fields
        return {
            "free_fields": [
                (f"{SHOWN} " * bool(it.get(FOR_PLAYERS)) + it["name"], it["value"]) for it in rows
            ]
        }


class ItemBulkForm(BulkForm):
    armour = db.formfield(Item, "armour", blank=None, initial=None)
    appearance = db.formfield(Item, "appearance", help_text="")


class AppliesToFilter(admin.SimpleListFilter):
    title = _("what it applies to")
    parameter_name = "applies"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        rows = ItemEffect.objects.filter(item__campaign=None).values_list("tags", flat=True).distinct()
        tags = Terms(words.TAGS, (tag for row in rows for tag in row))
        return [(kind, words.ROLL_KINDS[kind]) for kind in words.ROLL_KINDS] + tags.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if not self.value():
            return queryset
        column = "rolls" if self.value() in list(words.ROLL_KINDS) else "tags"
        return queryset.filter(
            pk__in=ItemEffect.objects.filter(**{f"{column}__contains": [self.value()]}).values("item")
        )


class CursedFilter(admin.SimpleListFilter):
    title = _("curse")
    parameter_name = "cursed"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("yes", str(_("Cursed"))), ("no", str(_("Not cursed")))]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        cursed = ItemEffect.objects.filter(hidden=True).values("item")
        narrow = queryset.filter if self.value() == "yes" else queryset.exclude
        return narrow(pk__in=cursed) if self.value() else queryset


@admin.register(Item)
class ItemAdmin(EntryAdmin):
    inlines = [EffectInline]
    form = ItemAdminForm
    exclude = Item.STATISTICS
    list_display = ["name", "name_en", "in_words", "catalogue_name", "sheets", "on_offer"]
    bulk_form = ItemBulkForm
    counted = {"sheets": "possessions__character", "scenes": "treasure__scene"}
    list_filter = [CatalogueFilter, AppliesToFilter, CursedFilter, "retired"]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("effect_rows")

    @admin.display(description=_("Effects"))
    def in_words(self, item: Item) -> str:
        return render_to_string("items/effects.html", {"effects": item.effects, "armour": item.armour})

    @admin.display(description=_("Sheets"), ordering="sheets")
    def sheets(self, item: Any) -> int:
        return int(item.sheets)
