"""Rounding for display, which never tells a different story from the exact value."""

from decimal import Decimal
from fractions import Fraction
from math import floor

from rules.bands import band_of
from rules.house import BY_THE_BOOK, HouseRules

_HALF = Fraction(1, 2)


def chance_percent(chance: Fraction, places: int = 2) -> Decimal:
    """Only the impossible shows as 0, and only the certain as 100."""
    whole = 100 * 10**places
    steps = floor(chance * whole + _HALF)
    if 0 < chance < 1:
        steps = min(max(steps, 1), whole - 1)
    return Decimal(steps).scaleb(-places)


def ratio_percent(ratio: Fraction, house_rules: HouseRules = BY_THE_BOOK) -> Decimal:
    """To a tenth, and never across a band's edge: 32.96 shows as 32.9."""
    tenths = floor(ratio * 1000 + _HALF)
    tenths += band_of(ratio, house_rules).rank - band_of(Fraction(tenths, 1000), house_rules).rank
    return Decimal(tenths).scaleb(-1)
