"""Only here do plans and characters become input to the rules of encounters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import rules
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet
from campaign.encounters.models import Encounter

Party = Sequence[rules.Member]
_MEMBER_FIELDS = ("tier", "count", "ranged", "exhaustion", "present", "name")
_CONDITIONS = ("free_ranged_rounds", "penalty", "terrain_percent", "adjustment")


def party_by_id(campaign: Campaign) -> dict[int, rules.Member]:
    """Every character who has not retired, with or without a player."""
    rows = Character.objects.filter(campaign=campaign, retired=False)
    return {row.pk: _member(row) for row in rows.only("name", "ranged", "exhaustion", "present", "collapsed")}


def _member(character: Any) -> rules.Member:
    standing = character.present and not character.collapsed
    return rules.Member(
        name=character.name, ranged=character.ranged, exhaustion=character.exhaustion, present=standing
    )


def party_from(sheets: Iterable[Sheet]) -> Party:
    """For a page that has loaded the party's sheets already."""
    return [_member(sheet) for sheet in sheets]


def party_of(campaign: Campaign) -> Party:
    return list(party_by_id(campaign).values())


def members_of(rows: Iterable[Mapping[str, Any]]) -> list[rules.Member]:
    return [rules.Member(**{name: row[name] for name in _MEMBER_FIELDS if name in row}) for row in rows]


def encounter_of(plan: Mapping[str, Any], party: Party = ()) -> rules.Encounter:
    """`plan` has the keys of `Encounter.plan`, any of which may be left out."""

    def side(name: str, members: Party) -> rules.Side:
        return rules.Side(members, **{key: plan.get(f"{name}_{key}", 0) for key in _CONDITIONS})

    own_party = plan.get("party_members")
    return rules.Encounter(
        side("party", party if own_party is None else members_of(own_party)),
        side("foes", members_of(plan.get("foes", ()))),
        **{name: plan[name] for name in ("purpose", "role", "hint", "way_out", "adventure") if name in plan},
    )


def rules_encounter(encounter: Encounter, party: Party) -> rules.Encounter:
    return encounter_of(encounter.plan() | {"adventure": encounter.adventure_level}, party)


def assess(encounter: Encounter, party: Party, house_rules: rules.HouseRules) -> rules.Assessment:
    return rules.assess(rules_encounter(encounter, party), house_rules)


def bands_of(assessment: rules.Assessment) -> list[str | None]:
    """What an acknowledgement remembers: it holds only while these stay the same."""
    return [assessment.planned.band, assessment.now.band]


def acknowledged(encounter: Encounter, assessment: rules.Assessment) -> set[str]:
    return {code for code, bands in encounter.acknowledged.items() if bands == bands_of(assessment)}


def assess_in(campaign: Campaign, encounter: Encounter) -> rules.Assessment:
    """For one encounter. For several, load the party once and use `assess`."""
    return assess(encounter, party_of(campaign), campaign.house_rules)
