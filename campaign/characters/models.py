from typing import Any, ClassVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign, Member
from campaign.characters import check_names
from campaign.characters.outside import NO_PENALTY
from campaign.core import db
from campaign.core.fields import TERM_LENGTH
from campaign.core.models import fields_of, filled, json_rows, json_within
from campaign.core.vocabulary import Vocabulary
from campaign.game import free_rows, words
from campaign.game.gear import QUANTITY
from campaign.items.effects import MAX_EFFECTS, Effect
from campaign.items.models import CHARGES, Item
from campaign.pictures.models import one_picture
from rules import Attribute, Exhaustion, limits

USUAL_SCORE = 10
MAX_NEW_SKILLS = 20
ROUNDS = range(1, 1000)
FOUND, GIVEN, ADDED, HANDED, USED, REMOVED = KINDS = "found", "given", "added", "handed", "used", "removed"
MOVES: Vocabulary[str] = Vocabulary({kind: kind for kind in KINDS})


def _score(attribute: Attribute) -> "db.NumberField[int, int]":
    return db.NumberField(words.ATTRIBUTES.labels[attribute], allowed=limits.SCORE, default=USUAL_SCORE)


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    name = db.NameField(_("Character name"))
    picture = one_picture()
    ally = db.YesNoField(_("A permanent ally, who counts in the party"))
    retired = db.YesNoField(_("Retired, and no longer in the party"))

    strength = _score(Attribute.STRENGTH)
    fitness = _score(Attribute.FITNESS)
    dexterity = _score(Attribute.DEXTERITY)
    charisma = _score(Attribute.CHARISMA)
    intelligence = _score(Attribute.INTELLIGENCE)
    wisdom = _score(Attribute.WISDOM)
    willpower = _score(Attribute.WILLPOWER)
    luck = _score(Attribute.LUCK)
    skills = models.JSONField(default=dict, help_text="Each skill's name, with its rank.")
    proposed_skills = models.JSONField(
        _("Proposed skills"), default=list, help_text="Rows of name and rank, which wait for the GM."
    )
    luck_modifier = db.NumberField(_("Luck modifier"), allowed=limits.MODIFIER, default=0)
    armour_bonus = db.NumberField(_("Armour bonus, without items"), allowed=limits.MODIFIER, default=0)
    ranged = db.YesNoField(_("Ranged attack"))

    exhaustion = db.WordField(_("Exhaustion"), words=words.EXHAUSTION, default=Exhaustion.NONE)
    present = models.BooleanField(default=True)
    collapsed = models.BooleanField(default=False, help_text="Out of the fight, until it ends.")

    free_fields = models.JSONField(default=list, help_text="Rows of name and value.")
    counters = models.JSONField(default=list, help_text="Rows of name, value and maximum.")
    notes = db.TextField(_("The player's notes"), help_text=_("The GM can read these too."))
    gm_notes = db.TextField(_("The GM's notes"), help_text=_("Players never see these."))

    # Set by `access.with_belongings`. `outside` is the running fight's penalty to the party.
    outside = NO_PENALTY
    loaded_lots: "list[Possession] | None" = None
    loaded_conditions: "list[Condition] | None" = None

    class Meta:
        ordering = ["id"]
        constraints = [filled("name"), *free_rows.constraints()]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    @property
    def attributes(self) -> dict[Attribute, int]:
        return {attribute: getattr(self, attribute) for attribute in Attribute}


class Gear(models.Model):
    """Some of a magic `item`, or with none, of plain gear that has only a `name`."""

    item: Any
    item_id: int | None
    name = db.NameField(_("Name"), blank=True, default="")
    quantity = db.LargeNumberField(_("How many"), allowed=QUANTITY, default=1)
    identified = models.BooleanField(default=True)

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(item=None) ^ models.Q(name=""), name="%(app_label)s_%(class)s_item_or_name"
            )
        ]

    def __str__(self) -> str:
        return str(self.item or self.name)

    @staticmethod
    def wrong_key(values: dict[str, Any]) -> str | None:
        """The constraint above, for a file's history, where an undo would be the first to meet it."""
        if {"item", "name"} <= values.keys() and (values["item"] is None) != bool(values["name"]):
            return "item"
        return None


class Held(Gear):
    """A lot: pieces that arrived together and are still alike. `sheets.stacked` joins lots for a viewer."""

    equipped: Any
    revealed = models.BooleanField(default=False)
    spent = db.NumberField(_("Charges used"), allowed=CHARGES, default=0)

    class Meta(Gear.Meta):
        abstract = True

    @property
    def holder(self) -> Character | None:
        """None is the stash."""
        raise NotImplementedError


class Possession(Held):
    """On a sheet. What can be worn has an effect only while it is (`equipped`)."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="inventory")
    item = models.ForeignKey(Item, models.RESTRICT, null=True, related_name="possessions")
    equipped = models.BooleanField(default=True)

    @property
    def holder(self) -> Character:
        return self.character


class Stashed(Held):
    """What the party holds together. Every player sees it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stash")
    item = models.ForeignKey(Item, models.RESTRICT, null=True, related_name="stashed")
    equipped = False

    @property
    def holder(self) -> None:
        return None


class Move(models.Model):
    """A record of gear that came, went or changed hands. A missing giver or receiver is the stash."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="moves", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)
    kind = db.WordField(words=MOVES)
    giver = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    receiver = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    quantity = db.LargeNumberField(allowed=QUANTITY, default=1)
    # As the players knew it then, so that identifying it later tells its earlier holders nothing.
    name = db.NameField(blank=True)
    name_en = db.NameField(blank=True)
    true_name = db.NameField(blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["campaign", "created_at"])]
        constraints: ClassVar[list[models.BaseConstraint]] = []

    def __str__(self) -> str:
        return self.name


class StoredCondition(models.Model):
    name = db.NameField(_("Name"))
    hidden = db.YesNoField(_("Hidden from the player"))
    effects = models.JSONField(default=list, help_text="Rows with the fields of an Effect.")
    # With neither of these, it lasts until it is cleared.
    rounds = db.NumberField(_("Rounds left"), allowed=ROUNDS, null=True)
    until_encounter_ends = db.YesNoField(_("Until the encounter ends"))

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [
            filled("name"),
            json_rows("effects", MAX_EFFECTS, json_within("@.value", limits.MODIFIER)),
            models.CheckConstraint(
                condition=models.Q(rounds=None) | models.Q(until_encounter_ends=False),
                name="%(app_label)s_%(class)s_one_duration",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def effect_list(self) -> list[Effect]:
        return [Effect(**row) for row in self.effects]

    def facts(self) -> dict[str, Any]:
        """All that a copy of it takes."""
        return {it.name: getattr(self, it.name) for it in fields_of(StoredCondition)}


class Condition(StoredCondition):
    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions")


class SavedCondition(StoredCondition):
    """Written once, for the whole campaign. Whoever is given it gets a copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="saved_conditions")

    def get_absolute_url(self) -> str:
        return reverse("saved-condition", args=[self.campaign_id, self.pk])

    @property
    def summary(self) -> str:
        parts = [str(effect) for effect in self.effect_list()]
        if self.rounds:
            parts.append(ngettext("One round", "%(count)s rounds", self.rounds) % {"count": self.rounds})
        elif self.until_encounter_ends:
            parts.append(gettext("Until the encounter ends"))
        return " · ".join(parts)


class Tie(models.Model):
    """The skill and tags that a campaign gives a ready-made check, in place of the book's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ties", db_index=False)
    key = db.WordField(words=check_names.READY_MADE, max_length=40)
    skill = db.NameField(_("Skill"), max_length=TERM_LENGTH, blank=True)
    tags = db.TermsField(_("Against"), words=words.TAGS)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_tie_a_check")]

    def __str__(self) -> str:
        return check_names.READY_MADE[self.key]
