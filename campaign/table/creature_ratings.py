"""A creature, rated like a character."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

import rules
from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.shortcuts import no_such_row
from campaign.characters.display import ShownRating, show_rating
from campaign.characters.outside import NO_PENALTY, OutsidePenalty, outside_penalty
from campaign.characters.sheets import as_modifier, respelled
from campaign.core.text import isolate
from campaign.core.vocabulary import Terms
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.game.errors import explained
from campaign.items.effects import Effect
from campaign.table import access
from campaign.table.roster import Roster, Row


@dataclass(frozen=True)
class RatedCreature:
    """As one `head` of the running fight, it has that head's conditions and exhaustion."""

    campaign: Campaign
    creature: Creature
    head: Row | None = None
    outside: OutsidePenalty = NO_PENALTY

    @cached_property
    def skill_terms(self) -> Terms:
        return Terms(words.SKILLS, [*self.campaign.skills, *self.creature.skills])

    @cached_property
    def tag_terms(self) -> Terms:
        return self.campaign.tag_terms()

    def _for_rules(self) -> rules.Character:
        """Not kept, since a modifier's name is in the reader's language."""
        conditions: list[Any] = self.head.combatant.conditions if self.head else []
        modifiers = [
            as_modifier(condition["name"], Effect(**effect), self.skill_terms, self.tag_terms)
            for condition in conditions
            for effect in condition.get("effects", ())
        ]
        return rules.Character(
            dict(self.creature.scores),
            {self.skill_terms.learn(name): rank for name, rank in self.creature.skills.items()},
            exhaustion=self.head.foe["exhaustion"] if self.head and self.head.foe else rules.Exhaustion.NONE,
            modifiers=[*modifiers, *self.outside.modifiers],
        )

    def rate(
        self, check: rules.Check, dice: rules.Dice | None = None, total: int | None = None
    ) -> ShownRating:
        for attribute in check.attributes:
            if attribute not in self.creature.attributes:
                facts = {"name": isolate(self.creature), "attribute": words.ATTRIBUTES[attribute]}
                raise ValidationError(
                    _("%(name)s has no score in %(attribute)s.") % facts, "missing_attribute"
                )
        character = self._for_rules()
        check = respelled(check, self.skill_terms, self.tag_terms)
        with explained("total"):
            rating = rules.rate(character, check, dice, total, self.campaign.house_rules)
        return show_rating(character, check, dice, rating, warn=True)

    @property
    def attribute_checks(self) -> dict[rules.Attribute, ShownRating]:
        kind = rules.RollKind.ATTRIBUTE_CHECK
        return {name: self.rate(rules.Check(kind, [name])) for name, _score in self.creature.scores}


def heads_of(member: Member, creature: Creature) -> list[Row]:
    fight = access.running_fight(member)
    return [it for it in Roster(fight, member.campaign).all if it.creature == creature.pk] if fight else []


def rated(
    member: Member, creature: Creature, head_id: int | None = None, heads: list[Row] | None = None
) -> RatedCreature:
    """One that is in the running fight takes its side's outside penalty; a bystander does not."""
    heads = heads_of(member, creature) if heads is None else heads
    head = next((it for it in heads if it.id == head_id), None)
    if head_id is not None and head is None:
        raise no_such_row()
    outside = outside_penalty(member.campaign_id, "foes") if heads else NO_PENALTY
    return RatedCreature(member.campaign, creature, head, outside)
