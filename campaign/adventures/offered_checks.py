"""A creature's checks as plain values, which belong to no campaign: on a site's creature, and in a file."""

from typing import Any

import rules
from campaign.adventures.models import PreparedCheck
from campaign.characters.models import SavedCondition
from campaign.characters.stored_checks import columns_of

Offered = dict[str, Any]


def as_offered(check: PreparedCheck) -> Offered:
    values = {name: it for name, it in columns_of(check).items() if not name.startswith("dice_")}
    return values | {"dice": str(check.dice), "condition": check.condition and facts_of(check.condition)}


def facts_of(condition: SavedCondition) -> dict[str, Any]:
    """A stored effect may leave out its empty keys."""
    return condition.facts() | {"effects": [effect.as_dict() for effect in condition.effect_list()]}


def as_columns(offered: Offered) -> dict[str, Any]:
    """But for the condition, which is a row of the campaign's."""
    dice = rules.parse_dice(offered["dice"])
    values = {name: it for name, it in offered.items() if name not in ("dice", "condition")}
    return values | {"dice_count": dice.count, "dice_sides": dice.sides}
