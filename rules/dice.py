"""Dice, the difficulty ladder and exact odds."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import comb
from random import Random

from rules import limits
from rules.errors import RuleError, require_within


class Difficulty(StrEnum):
    BANAL = "banal"
    EASY = "easy"
    MEDIUM = "medium"
    MEDIUM_HARD = "medium_hard"
    HARD = "hard"
    VERY_HARD = "very_hard"
    NEARLY_IMPOSSIBLE = "nearly_impossible"


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int

    def __post_init__(self) -> None:
        require_within("count", self.count, limits.DICE_COUNT)
        require_within("sides", self.sides, limits.DICE_SIDES)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def totals(self) -> range:
        return range(self.count, self.count * self.sides + 1)

    @property
    def difficulty(self) -> Difficulty | None:
        """None for dice that are not on the ladder."""
        if self.sides == 12 and self.count >= 5:
            return Difficulty.NEARLY_IMPOSSIBLE
        return _NAMED.get(self)

    def throw(self, source: Random) -> tuple[int, ...]:
        return tuple(source.randint(1, self.sides) for _ in range(self.count))

    def chance(self, rating: int) -> Fraction:
        """The chance that the sum is at or below the rating."""
        count, sides = self.count, self.sides
        most = min(rating, count * sides)
        # Dice with no top face reach at most `most` in comb(most, count) ways. By inclusion and exclusion,
        # take away the throws in which some of them are `over` their sides.
        ways = sum(
            (-1) ** over * comb(count, over) * comb(most - over * sides, count)
            for over in range((most - count) // sides + 1)
        )
        return Fraction(ways, sides**count)


_NAMED = {
    Dice(1, 20): Difficulty.BANAL,
    Dice(2, 10): Difficulty.BANAL,
    Dice(2, 12): Difficulty.EASY,
    Dice(3, 10): Difficulty.MEDIUM,
    Dice(3, 12): Difficulty.MEDIUM_HARD,
    Dice(4, 10): Difficulty.HARD,
    Dice(4, 12): Difficulty.VERY_HARD,
    Dice(5, 10): Difficulty.VERY_HARD,
    Dice(5, 12): Difficulty.NEARLY_IMPOSSIBLE,
}
LADDER = tuple(_NAMED)

_NOTATION = re.compile(r"\s*(\d*)\s*[dDק]\s*(\d*)\s*(.*)", re.DOTALL)


def parse_dice(text: str) -> Dice:
    """Reads `3d12`, `d20`, `3ק12` or `3 ק 12`."""
    plain = "".join(char for char in text if unicodedata.category(char) != "Cf").strip()
    match = _NOTATION.fullmatch(plain)
    if not match:
        raise RuleError("not_dice", "dice", value=plain)
    count, sides, rest = match.groups()
    if not sides:
        raise RuleError("no_sides", "dice", value=plain)
    if rest:
        raise RuleError("dice_extra", "dice", value=plain, extra=rest)
    for digits, allowed, code in (
        (count or "1", limits.DICE_COUNT, "dice_count"),
        (sides, limits.DICE_SIDES, "dice_sides"),
    ):
        if len(digits) > 9 or int(digits) not in allowed:
            raise RuleError(code, "dice", value=plain, low=allowed[0], high=allowed[-1])
    return Dice(int(count or "1"), int(sides))
