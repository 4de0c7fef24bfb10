"""The party as the rules of encounters take it, and an encounter's assessment against it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

import rules
from campaign.campaigns.models import Campaign
from campaign.campaigns.statements import compiled
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet
from campaign.encounters.access import adventure_levels
from campaign.encounters.models import Encounter
from campaign.encounters.plans import Collapsed, Party


@compiled(only=("name", "ranged", "exhaustion", "present", "collapsed"))
def _fighters(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, retired=False)


def party_by_id(campaign: Campaign) -> dict[int, rules.Member]:
    """Every character who has not retired, with or without a player."""
    return {row.pk: _member(row) for row in _fighters(campaign.pk)}


def _member(character: Any) -> rules.Member:
    kind = Collapsed if character.present and character.collapsed else rules.Member
    standing = character.present and not character.collapsed
    return kind(
        name=character.name, ranged=character.ranged, exhaustion=character.exhaustion, present=standing
    )


def party_from(sheets: Iterable[Sheet]) -> Party:
    """For a page that has loaded the party's sheets already."""
    return [_member(sheet) for sheet in sheets]


def party_of(campaign: Campaign) -> Party:
    return list(party_by_id(campaign).values())


def assess_all(
    encounters: Sequence[Encounter], party: Party, house_rules: rules.HouseRules
) -> list[rules.Assessment]:
    levels = adventure_levels(encounters)
    return [rules.assess(it.plan().for_rules(party, levels.get(it.pk)), house_rules) for it in encounters]


def assess(encounter: Encounter, party: Party, house_rules: rules.HouseRules) -> rules.Assessment:
    return assess_all([encounter], party, house_rules)[0]


def bands_of(assessment: rules.Assessment) -> list[str | None]:
    """What an acknowledgement remembers: it holds only while these stay the same."""
    return [assessment.planned.band, assessment.now.band]


def acknowledged(encounter: Encounter, assessment: rules.Assessment) -> set[str]:
    return {code for code, bands in encounter.acknowledged.items() if bands == bands_of(assessment)}


def assess_in(campaign: Campaign, encounter: Encounter) -> rules.Assessment:
    """For one encounter. For several, load the party once and use `assess_all`."""
    return assess(encounter, party_of(campaign), campaign.house_rules)
