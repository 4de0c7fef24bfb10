"""Plain dice with sums, such as 2d6+3. A throw has a total, and no rating or verdict."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from rules import limits
from rules.dice import Dice, parse_dice
from rules.errors import RuleError, require_within, settle


@dataclass(frozen=True, slots=True)
class Throw:
    """Each term is a sign, 1 or -1, with dice or a whole number."""

    terms: Sequence[tuple[int, Dice | int]]

    def __post_init__(self) -> None:
        settle(self, terms=tuple(self.terms))
        if len(self.terms) > limits.MAX_THROW_TERMS:
            raise RuleError("throw_terms", "dice", high=limits.MAX_THROW_TERMS)
        for sign, term in self.terms:
            if sign not in (1, -1):
                raise RuleError("unknown", "dice", value=sign)
            if not isinstance(term, Dice):
                require_within("dice", term, limits.THROW_NUMBER)
        if not self._each_die():
            raise RuleError("not_a_throw", "dice", value=str(self))

    def __str__(self) -> str:
        return "".join(f"{'+' if sign > 0 else '-'}{term}" for sign, term in self.terms).removeprefix("+")

    def _each_die(self) -> list[tuple[int, int]]:
        return [(sign, it.sides) for sign, it in self.terms if isinstance(it, Dice) for _ in range(it.count)]

    def throw(self, source: Random) -> tuple[int, ...]:
        """The faces, in the order of the dice."""
        return tuple(source.randint(1, sides) for _sign, sides in self._each_die())

    def total(self, faces: Sequence[int]) -> int:
        thrown = sum(sign * face for (sign, _sides), face in zip(self._each_die(), faces, strict=True))
        return thrown + sum(sign * term for sign, term in self.terms if isinstance(term, int))


_SIGNS = str.maketrans("−–־﬩", "---+")
# The book writes a number's sign after it.
_SIGN_LAST = re.compile(r"(?<=\d)\s+(\d+)([-+])$")


def parse_throw(text: str) -> Throw:
    """Reads `2d6+3`, `2ק6 − 1` or `d8+2d4`."""
    if len(text) > limits.THROW_LENGTH:
        raise RuleError("throw_length", "dice", high=limits.THROW_LENGTH)
    typed = "".join(char for char in text if unicodedata.category(char) != "Cf").strip()
    plain = _SIGN_LAST.sub(r"\2\1", typed.translate(_SIGNS))
    parts = re.split(r"\s*([-+])\s*", plain if plain.startswith(("+", "-")) else f"+{plain}")[1:]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return Throw([(1 if sign == "+" else -1, _term(term, typed)) for sign, term in pairs])


def _term(term: str, typed: str) -> Dice | int:
    if term.isdecimal():
        return int(term)
    if typed and not term:
        raise RuleError("loose_sign", "dice", value=typed)
    try:
        return parse_dice(term)
    except RuleError as error:
        code = {"not_dice": "not_a_throw", "dice_extra": "throw_extra"}.get(error.code, error.code)
        raise RuleError(code, "dice", **error.facts) from None


_DICE = r"(?:\d{0,9}[dDק]|\d{1,9} ק )\d{1,9}"
_SIGN = r"[ \u200e\u200f]{0,2}[-+−–][ \u200e\u200f]{0,2}"
# A Hebrew preposition is joined to its word, so a Hebrew letter may stand right before the count.
_IN_TEXT = re.compile(rf"(?:(?<!\w)|(?<=[א-ת])(?=\d)){_DICE}(?:{_SIGN}(?:{_DICE}|\d{{1,9}})){{0,20}}(?!\w)")


def find_throws(text: str) -> Iterator[tuple[int, int, Throw]]:
    """The throws that a text names, each with where it starts and ends."""
    for match in _IN_TEXT.finditer(text):
        with suppress(RuleError):
            yield match.start(), match.end(), parse_throw(match[0])
