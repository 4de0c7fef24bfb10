from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.free_fields import FOR_PLAYERS
from campaign.catalogues.models import CatalogueEntry, in_readers_language
from campaign.core import db
from campaign.core.markdown import public
from campaign.core.models import filled
from campaign.game import free_rows, words
from campaign.items.effects import Effect
from rules import Attribute, RollKind, limits

CHARGES = range(1000)


class Item(CatalogueEntry):
    SITE_ONLY = [*CatalogueEntry.SITE_ONLY, "appearance_en", "description_en"]
    PREFETCHED = ["effect_rows"]
    # Set where it is read as part of a sheet.
    loaded_effects: "list[ItemEffect] | None" = None
    LONG_TEXTS = ["description", "description_en"]

    appearance = db.NameField(
        _("Appearance"),
        blank=True,
        help_text=_("All that a player sees until the item is identified, such as “a copper ring”."),
    )
    appearance_en = db.NameField(_("English appearance"), blank=True)
    description = db.TextField(_("Description"), help_text=_("Its player reads this once it is identified."))
    description_en = db.TextField(_("English description"))
    armour = db.NumberField(_("Armour bonus"), allowed=limits.MODIFIER, default=0)
    charges = db.NumberField(
        _("Charges"), allowed=CHARGES, default=0, help_text=_("How many it holds when full. A use takes one.")
    )
    consumable = db.YesNoField(_("Used up"), help_text=_("Gone once it is used, or with its last charge."))
    effects_on_use = db.YesNoField(
        _("Effects on use"),
        help_text=_("Its effects come as a condition when it is used, and not while worn."),
    )
    use_rounds = db.NumberField(
        _("Rounds of effect"),
        allowed=range(1000),
        default=0,
        help_text=_("How long a use lasts. With none, until the encounter ends."),
    )
    # By name, since the site's items belong to no campaign.
    use_condition = db.NameField(
        _("Condition on use"),
        default="",
        blank=True,
        help_text=_("The name of a saved condition, or of one of the book's, which its user gets."),
    )

    class Meta:
        verbose_name = _("magic item")
        verbose_name_plural = _("magic items")
        constraints = [filled("name"), free_rows.fields_constraint()]

    def searched(self) -> list[str]:
        return [*super().searched(), self.appearance, self.appearance_en]

    def copy(self, **changes: Any) -> Self:
        copy = super().copy(**changes)
        copy.write({"effects": [effect.as_dict() for effect in self.effects]})
        return copy

    def write(self, changes: dict[str, Any]) -> None:
        super().write({name: value for name, value in changes.items() if name != "effects"})
        if "effects" in changes:
            self.effect_rows.all().delete()
            ItemEffect.objects.bulk_create(ItemEffect(item=self, **effect) for effect in changes["effects"])
            self.refresh_from_db(fields=["effect_rows"])

    def in_one_language(self) -> dict[str, Any]:
        shown = {"appearance": self.shown_appearance, "description": self.shown_description}
        return super().in_one_language() | shown | {"appearance_en": "", "description_en": ""}

    @property
    def shown_appearance(self) -> str:
        return in_readers_language(self.appearance, self.appearance_en)

    @property
    def shown_description(self) -> str:
        return in_readers_language(self.description, self.description_en)

    @property
    def players_fields(self) -> list[dict[str, Any]]:
        """Those that its player reads, once it is identified."""
        return [it | {"value": public(it["value"])} for it in self.shown_fields if it.get(FOR_PLAYERS)]

    def _effect_rows(self) -> "list[ItemEffect]":
        return list(self.effect_rows.all()) if self.loaded_effects is None else self.loaded_effects

    @property
    def effects(self) -> list[Effect]:
        return [row.effect for row in self._effect_rows()]

    @property
    def usable(self) -> bool:
        return bool(self.charges or self.consumable or self.effects_on_use or self.use_condition)

    @property
    def wearable(self) -> bool:
        """A potion or a wand is only carried. A curse has no say in it, or this would give it away."""
        bonus = self.armour or any(not row.hidden for row in self._effect_rows())
        return not self.effects_on_use and bool(bonus or not self.usable)

    @property
    def cursed(self) -> bool:
        return any(row.hidden for row in self._effect_rows())


class ItemEffect(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="effect_rows")
    value = db.NumberField(_("Bonus or penalty"), allowed=limits.MODIFIER)
    rolls = db.WordsField(_("Kinds of roll"), words=words.ROLL_KINDS)
    attributes = db.WordsField(_("Attributes"), words=words.ATTRIBUTES)
    skills = db.TermsField(_("Skills"), words=words.SKILLS)
    tags = db.TermsField(_("Tags"), words=words.TAGS)
    hidden = db.YesNoField(_("Hidden, as a curse: identifying the item does not show it"))

    class Meta:
        ordering = ["id"]
        verbose_name = _("effect")
        verbose_name_plural = _("effects")
        constraints = [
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
