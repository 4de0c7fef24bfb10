from functools import partial
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Campaign
from campaign.characters.models import ROUNDS
from campaign.core import db
from campaign.core.models import filled, json_rows, json_within
from campaign.creatures.models import Creature
from campaign.encounters.plans import Plan, Row
from campaign.game import words
from campaign.game.terrain import TerrainField
from rules import Exhaustion, Purpose, Role, limits

SIDES = ("party", "foes")
OUTSIDE_CONDITIONS = (
    "free_ranged_rounds",
    "penalty",
    "penalty_name",
    "terrain_percent",
    "adjustment",
    "adjustment_reason",
)
SIDE_COLUMNS = [f"{side}_{name}" for side in SIDES for name in OUTSIDE_CONDITIONS]

# Each side has these columns.
_free_ranged_rounds = partial(
    db.NumberField,
    _("Free ranged rounds"),
    allowed=limits.FREE_ROUNDS,
    default=0,
    help_text=_("Rounds in which only this side can shoot."),
)
_penalty = partial(
    db.NumberField,
    _("Penalty to rolls"),
    allowed=limits.SIDE_PENALTY,
    default=0,
    help_text=_("Points lost to darkness, deep water and the like."),
)
_penalty_name = partial(
    db.NameField,
    _("Name of the penalty"),
    default="",
    blank=True,
    help_text=_("During the fight it is a line in this side's ratings. Players see the party's."),
)
_terrain_percent = partial(
    TerrainField, _("Terrain damage, in percent"), help_text=_("10 is very light, 50 is heavy.")
)
_adjustment = partial(
    db.NumberField,
    _("Your adjustment"),
    allowed=limits.ADJUSTMENT,
    default=0,
    help_text=_("Points, plus or minus."),
)
_adjustment_reason = partial(db.NameField, _("Reason for the adjustment"), blank=True)


class Encounter(models.Model):
    """A plan. Its difficulty is worked out from the party whenever it is asked for, and never stored."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = db.NameField(_("Encounter name"))
    purpose = db.WordField(_("Purpose"), words=words.PURPOSES, default=Purpose.FIGHT)
    role = db.WordField(_("Role in the story"), words=words.ROLES, default=Role.ORDINARY)
    hint = db.TextField(
        _("Hint to the players"), rows=2, help_text=_("How they can tell that it is dangerous.")
    )
    way_out = db.TextField(_("Way out"), rows=2, help_text=_("How it is bypassed, or what ends it."))
    last_round = db.NumberField(
        _("Rounds to survive"),
        allowed=ROUNDS,
        null=True,
        help_text=_("For a fight to survive. The table counts them down."),
    )
    gm_notes = db.TextField(_("The GM's notes"))

    party_members = models.JSONField(null=True, help_text="A party of its own, in place of the campaign's.")
    party_free_ranged_rounds = _free_ranged_rounds()
    party_penalty = _penalty()
    party_penalty_name = _penalty_name()
    party_terrain_percent = _terrain_percent()
    party_adjustment = _adjustment()
    party_adjustment_reason = _adjustment_reason()

    foes_free_ranged_rounds = _free_ranged_rounds()
    foes_penalty = _penalty()
    foes_penalty_name = _penalty_name()
    foes_terrain_percent = _terrain_percent()
    foes_adjustment = _adjustment()
    foes_adjustment_reason = _adjustment_reason()

    acknowledged = models.JSONField(
        default=dict, help_text="Each warning's code, with the bands it was seen at."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            filled("name"),
            json_rows(
                "party_members",
                limits.MAX_ROWS,
                f"!exists(@.count) || {json_within('@.count', limits.HEADS)}",
            ),
            models.CheckConstraint(
                condition=models.Q(party_free_ranged_rounds=0) | models.Q(foes_free_ranged_rounds=0),
                name="only_one_side_shoots_freely",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("planner", args=[self.campaign_id, self.pk])

    @property
    def creature_names(self) -> dict[int, str]:
        return {foe.creature_id: foe.name for foe in self.foes.all() if foe.creature_id}

    def plan(self) -> Plan:
        return Plan.of(vars(self) | {"foes": [foe.row() for foe in self.foes.all()]})


class Foe(models.Model):
    """Name, tier and ranged ability are copied from the creature, so editing the bestiary changes no plan."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="foes")
    creature = models.ForeignKey(Creature, models.SET_NULL, null=True, related_name="foes")
    name = db.NameField(_("Name"), blank=True)
    tier = db.WordField(_("Tier"), words=words.TIERS)
    count = db.NumberField(_("How many"), allowed=limits.HEADS, default=1)
    ranged = db.YesNoField(_("Ranged"))
    exhaustion = db.WordField(_("Exhaustion"), words=words.EXHAUSTION, default=Exhaustion.NONE)
    present = models.BooleanField(default=True)
    # The generator keeps it in every mix.
    pinned = db.YesNoField(_("Pin"))

    class Meta:
        ordering = ["id"]
        constraints = []

    def __str__(self) -> str:
        return self.name or self.tier

    def row(self) -> Row:
        return cast(Row, {name: self.serializable_value(name) for name in Row.__annotations__})
