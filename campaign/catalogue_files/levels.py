"""Another game's levels, which become tiers only where someone says how."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core.text import plain, quote
from campaign.game import words
from rules import Tier

# “3”, “1/4”, “0.25”, “CR 3” or “3 (700 XP)”. A date, as a spreadsheet makes of 1/4, is none of these.
_LEVEL = re.compile(
    r"(?:[^\W\d]+\.?:? ?)?(-?\d{1,9})(?:[.,](\d{1,2}|(?<=0[.,])\d{3})| ?/ ?([1-9]\d{0,2}))?(?: ?\(.*\))?"
)
_SIGNS = str.maketrans("−–⁄", "--/")
_POINTS = {tier.points for tier in Tier}


def level_of(cell: str) -> Fraction | None:
    # Spelt out, “1½” would be eleven halves.
    if re.search(r"\d[¼-¾⅐-⅞]", cell):
        return None
    if not (match := _LEVEL.fullmatch(unicodedata.normalize("NFKC", plain(cell[:60])).translate(_SIGNS))):
        return None
    whole, decimals, parts = match.groups()
    return Fraction(f"{whole}.{decimals or 0}") / int(parts or 1)


def are_points(cells: Iterable[str]) -> bool:
    """Among 1, 2 and 4, a 3 is not three points."""
    return all(level in _POINTS for level in map(level_of, cells) if level is not None)


def tiers_of(cells: Iterable[str], up_to: Mapping[str, str]) -> dict[str, str]:
    """`up_to` has the highest level of some tiers. A level above them all gets none."""
    bounds = [(_bound(up_to[tier]), str(tier)) for tier in Tier if up_to.get(tier, "").strip()]
    for (lower, _tier), (higher, tier) in pairwise(bounds):
        if higher <= lower:
            message = _("“%(tier)s” must reach a higher number than the tier before it.")
            raise ValidationError(message % {"tier": words.TIERS.label(tier)})
    levels = {cell: level for cell in cells if (level := level_of(cell)) is not None}
    found = {cell: next((tier for top, tier in bounds if level <= top), "") for cell, level in levels.items()}
    return {cell: tier for cell, tier in found.items() if tier}


def _bound(text: str) -> Fraction:
    if (level := level_of(text)) is None:
        raise ValidationError(_("“%(value)s” is not a number, such as 4 or 1/2.") % {"value": quote(text)})
    return level
