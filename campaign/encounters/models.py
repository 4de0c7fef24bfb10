from typing import Any

from django.db import models
from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.core.fields import NAME_LENGTH
from campaign.core.models import filled, json_rows, json_within, one_of, within
from campaign.creatures.models import Creature
from rules import AdventureLevel, Exhaustion, Purpose, Role, Tier, limits

SIDES = ("party", "foes")
OUTSIDE_CONDITIONS = ("free_ranged_rounds", "penalty", "terrain_percent", "adjustment", "adjustment_reason")
FOE_FIELDS = ("creature", "name", "tier", "count", "ranged", "exhaustion", "present", "pinned")


def _side_constraints(side: str) -> list[models.CheckConstraint]:
    terrain = f"{side}_terrain_percent"
    return [
        within(f"{side}_free_ranged_rounds", limits.FREE_ROUNDS),
        within(f"{side}_penalty", limits.SIDE_PENALTY),
        within(f"{side}_adjustment", limits.ADJUSTMENT),
        models.CheckConstraint(
            condition=models.Q(**{terrain: 0})
            | models.Q(**{f"{terrain}__range": (limits.TERRAIN[0], limits.TERRAIN[-1])}),
            name=f"encounters_encounter_{terrain}",
        ),
    ]


class Encounter(models.Model):
    """A plan. Its difficulty is worked out from the party whenever it is asked for, and never stored."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    purpose = models.CharField(max_length=20, default=Purpose.FIGHT.value)
    role = models.CharField(max_length=20, default=Role.ORDINARY.value)
    hint = models.TextField(blank=True)
    way_out = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    party_members = models.JSONField(null=True, help_text="A party of its own, in place of the campaign's.")
    party_free_ranged_rounds = models.SmallIntegerField(default=0)
    party_penalty = models.SmallIntegerField(default=0)
    party_terrain_percent = models.SmallIntegerField(default=0)
    party_adjustment = models.SmallIntegerField(default=0)
    party_adjustment_reason = models.CharField(max_length=NAME_LENGTH, blank=True)

    foes_free_ranged_rounds = models.SmallIntegerField(default=0)
    foes_penalty = models.SmallIntegerField(default=0)
    foes_terrain_percent = models.SmallIntegerField(default=0)
    foes_adjustment = models.SmallIntegerField(default=0)
    foes_adjustment_reason = models.CharField(max_length=NAME_LENGTH, blank=True)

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
            one_of("purpose", Purpose),
            one_of("role", Role),
            *_side_constraints("party"),
            *_side_constraints("foes"),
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
    def adventure_level(self) -> AdventureLevel | None:
        """The one look upward at `adventures`: every list and page must agree on `too_hard_for_adventure`."""
        scene = getattr(self, "scene", None)
        return AdventureLevel(scene.adventure.level) if scene else None

    def plan(self) -> dict[str, Any]:
        """Everything that the GM set, flat, as forms and services name it."""
        fields = {
            field.name: getattr(self, field.name) for field in self._meta.fields if not field.is_relation
        }
        del fields["id"], fields["acknowledged"]
        return fields | {"foes": [foe.row() for foe in self.foes.all()] if self.pk else []}


class Foe(models.Model):
    """Name, tier and ranged ability are copied from the creature, so editing the bestiary changes no plan."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="foes")
    creature = models.ForeignKey(Creature, models.SET_NULL, null=True, related_name="foes")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    tier = models.CharField(max_length=20)
    count = models.SmallIntegerField(default=1)
    ranged = models.BooleanField(default=False)
    exhaustion = models.CharField(max_length=10, default=Exhaustion.NONE.value)
    present = models.BooleanField(default=True)
    pinned = models.BooleanField(default=False, help_text="The generator keeps it in every mix.")

    class Meta:
        ordering = ["id"]
        constraints = [one_of("tier", Tier), within("count", limits.HEADS), one_of("exhaustion", Exhaustion)]

    def __str__(self) -> str:
        return self.name or self.tier

    @property
    def place(self) -> Encounter:
        return self.encounter

    def row(self) -> dict[str, Any]:
        return {name: self.serializable_value(name) for name in FOE_FIELDS}
