"""A check with its dice, as columns."""

from dataclasses import replace
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

import rules
from campaign.campaigns.models import Campaign
from campaign.characters import check_names
from campaign.characters.models import SavedCondition
from campaign.core import db
from campaign.core.fields import TERM_LENGTH
from campaign.core.models import fields_of
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items.models import ItemEffect
from campaign.items.terms import named_by


class StoredCheck(models.Model):
    name = db.NameField(_("Name"), blank=True, help_text=_("Left empty, it is named after the roll."))
    kind = db.WordField(_("Kind of roll"), words=words.ROLL_KINDS)
    attributes = db.WordsField(words=words.ATTRIBUTES, default=models.NOT_PROVIDED)
    skill = db.NameField(_("Skill"), max_length=TERM_LENGTH, blank=True)
    tags = db.TermsField(_("Against"), words=words.TAGS)
    situational = db.NumberField(_("Situational modifier"), allowed=rules.limits.MODIFIER, default=0)
    luck = models.BooleanField(null=True)
    crude = models.BooleanField(null=True)
    dice_count = db.NumberField(allowed=rules.limits.DICE_COUNT)
    dice_sides = db.NumberField(allowed=rules.limits.DICE_SIDES)
    on_failure = db.TextField(_("On a failure"), rows=2, default="", help_text=_("Players never see this."))
    condition = models.ForeignKey(SavedCondition, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True
        constraints = [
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
        """A ready-made check's name is in the reader's language, whichever it was stored in."""
        return check_names.READY_MADE.label(self.name) or self.description

    @property
    def named_after(self) -> str | None:
        """The key of the ready-made check that gave it its name."""
        key = check_names.READY_MADE.find(self.name)
        return key if key and list(rules.READY_MADE[key].attributes) == self.attributes else None

    def name_as(self, check: rules.Check) -> str:
        """Its name once its roll is `check`. An automatic one does not outlive the roll that it names."""
        own = self.roll_check
        same = replace(check, situational=own.situational, luck=own.luck, crude=own.crude) == own
        return "" if self.named_after and not same else self.name

    @property
    def situational_text(self) -> str:
        """To stand beside its name. With no name, the description has it."""
        return check_names.situational(self.situational) if self.name else ""

    @property
    def description(self) -> str:
        return check_names.describe(self.roll_check)

    @property
    def roll_check(self) -> rules.Check:
        """Not `check`, which every model has already. A tag may have been stored before it was built in."""
        tags = [words.TAGS.find(tag) or tag for tag in self.tags]
        kind, attributes = rules.RollKind(self.kind), [rules.Attribute(name) for name in self.attributes]
        return rules.Check(kind, attributes, self.skill, tags, self.situational, self.luck, self.crude)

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


def columns_of(row: StoredCheck) -> dict[str, Any]:
    """All that a call for it, or a copy of it, takes."""
    return {it.name: getattr(row, it.name) for it in fields_of(StoredCheck)}


def terms_for(campaign: Campaign, row: StoredCheck | None) -> tuple[Terms, Terms]:
    """For a GM: the campaign's skills and tags, the row's own, and any that a held item names in secret."""
    skill, tags = ([row.skill] if row and row.skill else []), (row.tags if row else [])
    held = named_by(ItemEffect.objects.filter(item__possessions__character__campaign=campaign))
    return (
        Terms(words.SKILLS, [*campaign.skills, *skill, *held["skills"]]),
        Terms(words.TAGS, [*campaign.tags, *tags, *held["tags"]]),
    )
