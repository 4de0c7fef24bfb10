"""The rolls that a sheet offers first: the character's latest, then those that their skills help."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import urlencode

from django.db.models import QuerySet

import rules
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled
from campaign.characters import check_names
from campaign.characters.check_forms import FIRST_DICE, check_values
from campaign.characters.sheets import Sheet
from campaign.game.dice import dice_text
from campaign.table.models import RollCall

OFFERED, LOOKED_BACK = 4, 20


@dataclass(frozen=True)
class UsualRoll:
    name: str
    rating: int
    query: str


@compiled()
def _rolled(member: Member, character_id: int) -> QuerySet[RollCall]:
    # A blind roll's name, tags and dice are the GM's secret.
    rows = RollCall.objects.filter(campaign_id=member.campaign_id, rolls__character=character_id, blind=False)
    return rows.order_by("-rolls__id")[:LOOKED_BACK]


def usual_rolls(member: Member, sheet: Sheet, ready_made: Mapping[str, rules.Check]) -> list[UsualRoll]:
    found: dict[rules.Check, tuple[str, rules.Dice]] = {}
    for call in _rolled(member, sheet.id):
        check = replace(call.roll_check, situational=0, luck=None, crude=None)
        if check not in found and _can_be_picked(check, sheet):
            found[check] = (str(call), call.dice)
    for key, check in ready_made.items():
        if check.skill in sheet.skills:
            found.setdefault(check, (check_names.READY_MADE[key], FIRST_DICE))
    return [
        UsualRoll(name, sheet.rate(check).value, _query(check, name, dice))
        for check, (name, dice) in islice(found.items(), OFFERED)
    ]


def _can_be_picked(check: rules.Check, sheet: Sheet) -> bool:
    """The campaign may have dropped its skill or a tag since."""
    return (not check.skill or bool(sheet.skill_terms.find(check.skill))) and all(
        map(sheet.tag_terms.find, check.tags)
    )


def _query(check: rules.Check, name: str, dice: rules.Dice) -> str:
    preset = check_names.READY_MADE.find(name) or ""
    values = check_values(check) | {"preset": preset, "filled": preset, "dice": dice_text(dice)}
    return urlencode({field: value for field, value in values.items() if value}, doseq=True)
