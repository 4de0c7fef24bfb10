from django.db import models
from django.urls import reverse

from campaign.campaigns.models import Campaign, Member
from campaign.core.fields import NAME_LENGTH
from campaign.core.models import filled, json_rows, json_values, json_within, one_of, within
from campaign.items.effects import MAX_EFFECTS, Effect
from campaign.items.models import Item
from rules import Attribute, Exhaustion, limits

USUAL_SCORE = 10
COUNTER = range(-99_999_999, 100_000_000)
MAX_FREE_ROWS = 50
ROUNDS = range(1, 1000)


def _score() -> models.PositiveSmallIntegerField:
    return models.PositiveSmallIntegerField(default=USUAL_SCORE)


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    ally = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    strength = _score()
    fitness = _score()
    dexterity = _score()
    charisma = _score()
    intelligence = _score()
    wisdom = _score()
    willpower = _score()
    luck = _score()
    skills = models.JSONField(default=dict, help_text="Each skill's name, with its rank.")
    luck_modifier = models.SmallIntegerField(default=0)
    armour_bonus = models.SmallIntegerField(default=0)
    ranged = models.BooleanField(default=False)

    exhaustion = models.CharField(max_length=10, default=Exhaustion.NONE.value)
    present = models.BooleanField(default=True)
    collapsed = models.BooleanField(default=False, help_text="Out of the fight, until it ends.")

    free_fields = models.JSONField(default=list, help_text="Rows of name and value.")
    counters = models.JSONField(default=list, help_text="Rows of name, value and maximum.")
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            *(within(attribute.value, limits.SCORE) for attribute in Attribute),
            within("luck_modifier", limits.MODIFIER),
            within("armour_bonus", limits.MODIFIER),
            one_of("exhaustion", Exhaustion),
            filled("name"),
            json_values("skills", json_within("@", limits.RANK)),
            json_rows("free_fields", MAX_FREE_ROWS, '@.name.type() == "string"'),
            json_rows(
                "counters", MAX_FREE_ROWS, f'@.name.type() == "string" && {json_within("@.value", COUNTER)}'
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    @property
    def attributes(self) -> dict[Attribute, int]:
        return {attribute: getattr(self, attribute) for attribute in Attribute}


class Possession(models.Model):
    """One item on one sheet. Only a worn (`equipped`) one has any effect."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="inventory")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="possessions")
    equipped = models.BooleanField(default=True)
    identified = models.BooleanField(default=True)
    revealed = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.item)

    @property
    def place(self) -> Character:
        return self.character


class Condition(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions")
    name = models.CharField(max_length=NAME_LENGTH)
    hidden = models.BooleanField(default=False)
    effects = models.JSONField(default=list, help_text="Rows with the fields of an Effect.")
    # With neither of these, it lasts until it is cleared.
    rounds = models.PositiveSmallIntegerField(null=True, help_text="How many are left.")
    until_encounter_ends = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            filled("name"),
            json_rows("effects", MAX_EFFECTS, json_within("@.value", limits.MODIFIER)),
            within("rounds", ROUNDS),
            models.CheckConstraint(
                condition=models.Q(rounds=None) | models.Q(until_encounter_ends=False),
                name="characters_condition_one_duration",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def effect_list(self) -> list[Effect]:
        return [Effect(**row) for row in self.effects]
