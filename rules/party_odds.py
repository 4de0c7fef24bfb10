"""Odds for several characters who each make the same roll, and dice for a wanted chance."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from rules import limits
from rules.dice import LADDER, Dice

_NAMED_DICE = (*LADDER, *(Dice(count, 12) for count in range(LADDER[-1].count + 1, limits.DICE_COUNT.stop)))


def all_succeed(chances: Iterable[Fraction]) -> Fraction:
    return prod(chances, start=Fraction(1))


def any_succeeds(chances: Iterable[Fraction]) -> Fraction:
    return 1 - all_succeed(1 - chance for chance in chances)


def dice_for(rating: int, percent: int) -> Dice:
    """The named dice whose chance is nearest to `percent`; of two as near, the one earlier on the ladder."""
    return min(_NAMED_DICE, key=lambda dice: abs(dice.chance(rating) - Fraction(percent, 100)))
