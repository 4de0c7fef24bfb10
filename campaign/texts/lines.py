"""The line around what a search found."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.core.markdown.direction import lean_of
from campaign.core.text import fold

BEFORE, LENGTH = 8, 28
LONGEST_WORD = 60


@dataclass(frozen=True)
class Line:
    # Each word as it was typed, and whether it was searched for.
    words: tuple[tuple[str, bool], ...] = ()

    def __str__(self) -> str:
        return " ".join(word for word, _found in self.words)

    @property
    def direction(self) -> str:
        return "rtl" if lean_of(str(self)) > 0 else "ltr"


def line_around(passages: Iterable[str], sought: list[str]) -> Line:
    """The first line with the most of the folded words, cut to the stretch where they start."""
    best: list[str] = []
    most = 0
    for line in (it.split() for passage in passages for it in passage.splitlines()):
        folded = " ".join(map(fold, line))
        if (count := sum(it in folded for it in sought)) > most:
            best, most = line, count
        if most == len(sought):
            break
    found = [any(it in fold(word) for it in sought) for word in best]
    start = max(found.index(True) - BEFORE, 0) if best else 0
    words = [
        (word if len(word) <= LONGEST_WORD else f"{word[:LONGEST_WORD]}…", is_found)
        for word, is_found in zip(best[start : start + LENGTH], found[start:], strict=False)
    ]
    return Line((*[("…", False)] * bool(start), *words, *[("…", False)] * (start + LENGTH < len(best))))
