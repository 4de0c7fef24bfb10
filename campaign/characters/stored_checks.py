"""A check with its dice, as columns."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

import rules
from campaign.campaigns.models import Campaign
from campaign.characters.check_names import describe
from campaign.core import words
from campaign.core.fields import NAME_LENGTH, TERM_LENGTH
from campaign.core.models import one_of, within
from campaign.core.vocabulary import Terms


class StoredCheck(models.Model):
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    kind = models.CharField(max_length=20)
    attributes = ArrayField(models.CharField(max_length=20))
    skill = models.CharField(max_length=TERM_LENGTH, blank=True)
    tags = ArrayField(models.CharField(max_length=TERM_LENGTH), default=list)
    situational = models.SmallIntegerField(default=0)
    luck = models.BooleanField(null=True)
    crude = models.BooleanField(null=True)
    dice_count = models.SmallIntegerField()
    dice_sides = models.SmallIntegerField()

    class Meta:
        abstract = True
        constraints = [
            one_of("kind", rules.RollKind),
            within("situational", rules.limits.MODIFIER),
            within("dice_count", rules.limits.DICE_COUNT),
            within("dice_sides", rules.limits.DICE_SIDES),
            models.CheckConstraint(
                condition=models.Q(attributes__contained_by=[name.value for name in rules.Attribute])
                & (
                    models.Q(attributes__len=1)
                    | models.Q(attributes__len=2) & ~models.Q(attributes__0=models.F("attributes__1"))
                ),
                name="%(app_label)s_%(class)s_attributes",
            ),
            models.CheckConstraint(
                condition=~models.Q(kind=rules.RollKind.SKILL_CHECK.value, skill=""),
                name="%(app_label)s_%(class)s_skill",
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.description

    @property
    def description(self) -> str:
        return describe(self.roll_check)

    @property
    def roll_check(self) -> rules.Check:
        """Not `check`, which every model has already."""
        kind, attributes = rules.RollKind(self.kind), [rules.Attribute(name) for name in self.attributes]
        return rules.Check(kind, attributes, self.skill, self.tags, self.situational, self.luck, self.crude)

    @property
    def dice(self) -> rules.Dice:
        return rules.Dice(self.dice_count, self.dice_sides)


def columns(
    check: rules.Check | None = None, dice: rules.Dice | None = None, **others: Any
) -> dict[str, Any]:
    if check:
        others |= {name: getattr(check, name) for name in ("kind", "situational", "luck", "crude")}
        others |= {
            "attributes": list(check.attributes),
            "skill": check.skill or "",
            "tags": sorted(check.tags),
        }
    return others | ({"dice_count": dice.count, "dice_sides": dice.sides} if dice else {})


def terms_for(campaign: Campaign, row: StoredCheck | None) -> tuple[Terms, Terms]:
    """The campaign's skills and tags, and any that the row names and the campaign has since dropped."""
    skill, tags = ([row.skill] if row and row.skill else []), (row.tags if row else [])
    return Terms(words.SKILLS, [*campaign.skills, *skill]), Terms(words.TAGS, [*campaign.tags, *tags])
