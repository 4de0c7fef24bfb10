from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.entries import Entry
from campaign.catalogues.models import in_readers_language
from campaign.core import quotas
from campaign.core.fields import NAME_LENGTH, TERM_LENGTH
from campaign.core.models import filled, within
from campaign.items.effects import Effect
from rules import Attribute, RollKind, limits


class Item(Entry):
    quota = quotas.ITEMS

    appearance = models.CharField(
        _("appearance"),
        max_length=NAME_LENGTH,
        blank=True,
        help_text=_("All that a player sees until the item is identified, such as “a copper ring”."),
    )
    appearance_en = models.CharField(_("English appearance"), max_length=NAME_LENGTH, blank=True)
    description = models.TextField(_("description"), blank=True)
    description_en = models.TextField(_("English description"), blank=True)
    armour = models.SmallIntegerField(_("armour"), default=0)

    class Meta:
        verbose_name = _("magic item")
        verbose_name_plural = _("magic items")
        constraints = [filled("name"), within("armour", limits.MODIFIER)]

    def searched(self) -> list[str]:
        return [*super().searched(), self.appearance, self.appearance_en]

    def copy(self, **changes: Any) -> Self:
        copy = super().copy(**changes)
        ItemEffect.objects.bulk_create(ItemEffect(item=copy, **effect.as_dict()) for effect in self.effects)
        return copy

    def in_one_language(self) -> dict[str, str]:
        shown = {"appearance": self.shown_appearance, "description": self.shown_description}
        return super().in_one_language() | shown | {"appearance_en": "", "description_en": ""}

    @property
    def shown_appearance(self) -> str:
        return in_readers_language(self.appearance, self.appearance_en)

    @property
    def shown_description(self) -> str:
        return in_readers_language(self.description, self.description_en)

    @property
    def effects(self) -> list[Effect]:
        return [row.effect for row in self.effect_rows.all()]

    @property
    def cursed(self) -> bool:
        return any(row.hidden for row in self.effect_rows.all())


def _names() -> ArrayField:
    return ArrayField(models.CharField(max_length=TERM_LENGTH), default=list, blank=True)


class ItemEffect(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="effect_rows")
    value = models.SmallIntegerField()
    rolls = _names()
    attributes = _names()
    skills = _names()
    tags = _names()
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        verbose_name = _("effect")
        verbose_name_plural = _("effects")
        constraints = [
            within("value", limits.MODIFIER),
            models.CheckConstraint(
                condition=models.Q(
                    rolls__contained_by=[kind.value for kind in RollKind],
                    attributes__contained_by=[attribute.value for attribute in Attribute],
                ),
                name="items_itemeffect_filters",
            ),
        ]

    def __str__(self) -> str:
        return str(self.effect) if self.pk else ""

    @property
    def effect(self) -> Effect:
        return Effect(self.value, self.rolls, self.attributes, self.skills, self.tags, self.hidden)
