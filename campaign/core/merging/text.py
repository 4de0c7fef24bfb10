"""Two edits of one text, word by word."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diff_match_patch import diff_match_patch

from campaign.core.merging import Merge

_WORDS = re.compile(r"\w+|\W")
# Past this, the comparison settles for coarser edits, which clash sooner.
_SECONDS_TO_COMPARE = 0.1


class Edit(NamedTuple):
    """Puts `text` in place of the base's pieces from `start` up to `end`."""

    start: int
    end: int
    text: str


def merge_text(base: str, mine: str, theirs: str) -> Merge:
    words = _WORDS.findall(base)
    ours, others = (_edits(words, _WORDS.findall(it), bridge=" ") for it in (mine, theirs))
    my_way: list[Edit] = []
    their_way: list[Edit] = []
    for start, end, own, other in _stretches(ours, others):
        my_text, their_text = (_apply(words, it, start, end) for it in (own, other))
        if not (own and other):
            my_text = their_text = my_text if own else their_text
        elif (joined := _joined(words, start, end, my_text, their_text)) is not None:
            my_text = their_text = joined
        my_way.append(Edit(start, end, my_text))
        their_way.append(Edit(start, end, their_text))
    mine, theirs = (_apply(words, it, 0, len(words)).strip() for it in (my_way, their_way))
    return Merge(mine, theirs, keep_both(mine, theirs))


def keep_both(mine: str, theirs: str) -> str:
    """Each line that differs, in their version and then in mine."""
    my_lines, lines = ([f"{line}\n" for line in it.split("\n")] for it in (mine, theirs))
    added = [Edit(it.end, it.end, it.text) for it in _edits(lines, my_lines)]
    return _apply(lines, added, 0, len(lines)).strip()


def _edits(base: Sequence[str], changed: Sequence[str], bridge: str | None = None) -> list[Edit]:
    """Edits with only a `bridge` between them count as one, or a rewritten sentence would be many."""
    letters = {piece: chr(place) for place, piece in enumerate(dict.fromkeys([*base, *changed]))}
    differ = diff_match_patch()
    differ.Diff_Timeout = _SECONDS_TO_COMPARE
    edits: list[Edit] = []
    old = new = 0
    for kind, run in differ.diff_main(
        *("".join(map(letters.__getitem__, it)) for it in (base, changed)), False
    ):
        old_end = old + len(run) * (kind != differ.DIFF_INSERT)
        new_end = new + len(run) * (kind != differ.DIFF_DELETE)
        if kind != differ.DIFF_EQUAL:
            edit = Edit(old, old_end, "".join(changed[new:new_end]))
            if edits and (gap := "".join(base[edits[-1].end : old])) in ("", bridge):
                last = edits.pop()
                edit = Edit(last.start, old_end, last.text + gap + edit.text)
            edits.append(edit)
        old, new = old_end, new_end
    return edits


def _stretches(mine: list[Edit], theirs: list[Edit]) -> Iterator[tuple[int, int, list[Edit], list[Edit]]]:
    """Each stretch of the base in which edits overlap, with my edits in it and theirs."""
    start = end = -1
    sides: tuple[list[Edit], list[Edit]] = ([], [])
    for edit, side in sorted([(it, 0) for it in mine] + [(it, 1) for it in theirs]):
        if not (edit.start < end or start == end == edit.start == edit.end):
            if any(sides):
                yield start, end, *sides
            start, sides = edit.start, ([], [])
        end = max(end, edit.end)
        sides[side].append(edit)
    if any(sides):
        yield start, end, *sides


def _apply(base: Sequence[str], edits: list[Edit], start: int, end: int) -> str:
    parts: list[str] = []
    for edit in edits:
        parts += [*base[start : edit.start], edit.text]
        start = edit.end
    return "".join([*parts, *base[start:end]])


def _joined(base: Sequence[str], start: int, end: int, mine: str, theirs: str) -> str | None:
    """One text for two edits of the same stretch, if they do not clash."""
    # What is stored may be my own last save, whose answer was lost, and I have typed on since.
    if mine == theirs or (mine.startswith(theirs) and theirs.startswith("".join(base[start:end]))):
        return mine
    if start < end:
        return None
    if mine.strip() and f"\n{mine.strip()}\n" in f"\n{theirs.strip()}\n":
        return theirs
    if end == len(base) or base[end] == "\n":
        # Whoever goes on with the line comes before whoever starts a new one.
        first, second = (mine, theirs) if theirs[0] == "\n" != mine[0] else (theirs, mine)
        return first + (second if second[0] == "\n" else f"\n{second.lstrip(' ')}")
    if (start == 0 or base[start - 1] == "\n") and "\n" in (mine[-1], theirs[-1]):
        return theirs + mine if theirs[-1] == "\n" else mine + theirs
    return None
