"""Finding the table in a file: its sheet or delimiter, its header, and what each column means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from campaign.catalogue_files.columns import APPLIES, BONUS, CREATURES, ITEMS, Kind
from campaign.catalogue_files.formats.grid import MAX_COLUMNS, Grid, Row
from campaign.catalogue_files.problems import Problem, Unreadable, some
from campaign.core.text import fold, isolate, quote

# The header is among this many rows that are not empty.
TOP_ROWS = 30
IGNORE = "ignore"
_DECORATION = re.compile(r"\([^()]*\)|[*:?.]")
_BETWEEN_LANGUAGES = re.compile(r"[/\n]| - ")
_LIKENESS = 0.8


@dataclass(frozen=True)
class Table:
    grid: Grid
    header: Row
    # The header's known columns, then how many rows are as wide as it, then its cells.
    merit: tuple[int, ...]


@dataclass
class Heading:
    """One column of the file. `key` is what it is read as, or empty if it is not read."""

    place: int
    text: str
    key: str = ""
    by_hand: bool = False
    samples: list[str] = field(default_factory=list)

    @property
    def letter(self) -> str:
        return get_column_letter(self.place + 1)

    @property
    def choice(self) -> str:
        return self.key or (IGNORE if self.by_hand else "")

    def __str__(self) -> str:
        return " ".join(self.text.split())[:60] or self.letter


def meaning(kind: Kind, text: str) -> str:
    text = text[:100]
    if key := kind.headers.find(text) or kind.headers.find(_DECORATION.sub(" ", text)):
        return key
    first, *others = map(kind.headers.find, _BETWEEN_LANGUAGES.split(text))
    return first if first and set(others) == {first} else ""


def _table(kind: Kind, grid: Grid) -> Table | None:
    top: list[Row] = []
    try:
        top.extend(islice(grid.rows(), TOP_ROWS))
    except Unreadable:
        # A wrong delimiter may misplace quote marks. If this is the right one, the fault comes up again.
        if grid.name or not top:
            raise
    if not top:
        return None
    known = [len({meaning(kind, cell) for cell in row.cells if cell} - {""}) for row in top]
    filled = [sum(map(bool, row.cells)) for row in top]
    if max(known) > 1:
        place = known.index(max(known))
    else:
        # In another game's list, the header is the first row that is too wide to be a title.
        wide = min(max(filled), max(2, max(filled) // 2 + 1))
        place = next(place for place, count in enumerate(filled) if count >= wide)
    even = sum(row.width == top[place].width for row in top[place:]) if filled[place] > 1 else 0
    return Table(grid, top[place], (known[place], even, filled[place]))


def tables(kind: Kind, grids: Sequence[Grid]) -> list[Table]:
    """Each grid that holds anything, the likeliest first."""
    found: list[Table] = []
    faults = []
    for grid in grids:
        try:
            found += filter(None, [_table(kind, grid)])
        except Unreadable as fault:
            faults.append(fault)
    if faults and (not found or grids[0].name):
        raise faults[0]
    if not found:
        raise Unreadable(_("The file is empty."))
    return sorted(found, key=lambda table: (fits(kind, table), table.merit), reverse=True)


def fits(kind: Kind, table: Table) -> bool:
    return not missing_columns(kind, {meaning(kind, cell) for cell in table.header.cells})


def headings(
    kind: Kind, table: Table, by_header: Mapping[str, str], by_place: Mapping[int, str]
) -> list[Heading]:
    """What a person has chosen overrules what the header says."""
    chosen = {fold(name): key for name, key in by_header.items()}
    texts = table.header.cells + [""] * (min(table.header.width, MAX_COLUMNS) - len(table.header.cells))
    found = [Heading(place, text, meaning(kind, text)) for place, text in enumerate(texts[:MAX_COLUMNS])]
    for heading in found:
        key = by_place.get(heading.place) or (heading.text and chosen.get(fold(heading.text[:100])))
        if key and key != heading.key:
            heading.key, heading.by_hand = "" if key == IGNORE else key, True
    return found


def missing_columns(kind: Kind, keys: set[str]) -> list[str]:
    needed = ["name"]
    if not kind.has_effects:
        needed.append("tier")
    elif keys & {BONUS, APPLIES} or not keys & {"armour", "description", "appearance"}:
        needed += [BONUS, APPLIES]
    return [key for key in needed if key not in keys]


def header_problems(kind: Kind, table: Table, found: Sequence[Heading]) -> list[Problem]:
    row, keys = table.header.number, {heading.key for heading in found}
    problems = []
    for key in kind.columns:
        if len(twins := [heading.letter for heading in found if heading.key == key]) > 1:
            message = _("Columns %(columns)s all mean “%(meaning)s”. Keep one.")
            problems.append(Problem(message % {"columns": some(twins), "meaning": kind.headers[key]}, row))
    meanings = {folded: str(kind.headers.find(folded)) for folded in kind.headers.spellings}
    absent = {folded: key for folded, key in meanings.items() if key not in keys}
    for heading in found:
        if heading.text and not heading.key and not heading.by_hand:
            if meaning(kind, heading.text.rstrip("0123456789")) in (BONUS, APPLIES):
                message = _("A row holds one effect. For another, repeat the item's name on a new row.")
                problems.append(Problem(message, row, str(heading), heading.text))
                continue
            for near in get_close_matches(fold(str(heading)), absent, 1, _LIKENESS):
                message = _("“%(value)s” is not known. Did you mean “%(likely)s”?")
                facts = {"value": quote(heading), "likely": isolate(kind.headers.spellings[near])}
                problems.append(Problem(message % facts, row, str(heading), heading.text))
    missing = missing_columns(kind, keys)
    for key in missing:
        message = _("The column “%(column)s” is missing. The header has %(found)s.")
        facts = {"column": kind.headers[key], "found": some([str(it) for it in found if it.text])}
        problems.append(Problem(message % facts, row))
    other = CREATURES if kind.has_effects else ITEMS
    telling = {"tier"} if other is CREATURES else {BONUS, APPLIES}
    if missing and telling <= {meaning(other, cell) for cell in table.header.cells}:
        problems.append(
            Problem(_("This looks like a file of another kind: %(kind)s.") % {"kind": other.label})
        )
    return problems
