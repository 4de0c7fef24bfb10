from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.entry_admin import BulkForm, CatalogueFilter, EntryAdmin
from campaign.core import words
from campaign.core.fields import NameField, NamesField, NumberField, WordsField
from campaign.core.vocabulary import Terms
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item, ItemEffect
from rules import limits


class EffectAdminForm(forms.ModelForm):
    value = NumberField(limits.MODIFIER, label=_("Bonus or penalty"))
    rolls = WordsField(words.ROLL_KINDS, label=_("Kinds of roll"), widget=forms.CheckboxSelectMultiple)
    attributes = WordsField(words.ATTRIBUTES, label=_("Attributes"), widget=forms.CheckboxSelectMultiple)
    skills = NamesField(label=_("Skills"), built_in=words.SKILLS, help_text=_("With commas between them."))
    tags = NamesField(label=_("Tags"), built_in=words.TAGS, help_text=_("With commas between them."))
    hidden = forms.BooleanField(label=_("Hidden, as a curse"), required=False)


class EffectInline(admin.StackedInline):
    model = ItemEffect
    form = EffectAdminForm
    fields = ["value", "rolls", "attributes", ("skills", "tags"), "hidden"]
    max_num = MAX_EFFECTS

    def get_formset(self, request: HttpRequest, obj: Item | None = None, **options: Any) -> Any:
        return super().get_formset(request, obj, validate_max=True, **options)

    def get_extra(self, request: HttpRequest, obj: Item | None = None, **options: Any) -> int:
        return 0 if obj else 1


class ItemAdminForm(forms.ModelForm):
    armour = NumberField(limits.MODIFIER, label=_("Armour bonus"), required=False)


class ItemBulkForm(BulkForm):
    armour = NumberField(limits.MODIFIER, label=_("Armour bonus"), required=False, blank=None)
    appearance = NameField(label=_("Appearance"), required=False)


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
    form = ItemAdminForm
    inlines = [EffectInline]
    list_display = ["name", "name_en", "in_words", "catalogue_name", "sheets", "on_offer"]
    bulk_form = ItemBulkForm
    counted = {"sheets": "possessions__character", "scenes": "treasure__scene"}
    list_filter = [CatalogueFilter, AppliesToFilter, CursedFilter, "retired"]
    fieldsets = [
        (None, {"fields": ["name", "catalogue", "appearance", "description", "armour", "sample", "retired"]}),
        (_("In English"), {"fields": ["name_en", "appearance_en", "description_en"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("effect_rows")

    @admin.display(description=_("Effects"))
    def in_words(self, item: Item) -> str:
        return render_to_string("items/effects.html", {"effects": item.effects, "armour": item.armour})

    @admin.display(description=_("Sheets"), ordering="sheets")
    def sheets(self, item: Any) -> int:
        return int(item.sheets)
