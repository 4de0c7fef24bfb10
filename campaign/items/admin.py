from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.entry_admin import EntryAdmin
from campaign.core import words
from campaign.core.fields import NamesField, NumberField, WordsField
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


class EffectInline(admin.TabularInline):
    model = ItemEffect
    form = EffectAdminForm
    extra = 1
    max_num = MAX_EFFECTS


class ItemAdminForm(forms.ModelForm):
    armour = NumberField(limits.MODIFIER, label=_("Armour bonus"), required=False)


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
    list_display = ["name", "name_en", "in_words", "armour", "retired"]
    list_filter = [AppliesToFilter, CursedFilter, "retired"]
    view_on_site = False
    fieldsets = [
        (None, {"fields": ["name", "appearance", "description", "armour", "sample", "retired"]}),
        (_("In English"), {"fields": ["name_en", "appearance_en", "description_en"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("effect_rows")

    @admin.display(description=_("Effects"))
    def in_words(self, item: Item) -> str:
        return "; ".join(map(str, item.effects))
