"""Finding the table in a file: its sheet or delimiter, its header, and what each column means."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import islice

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from campaign.catalogue_files import other_columns
from campaign.catalogue_files.columns import APPLIES, BONUS, CREATURES, ITEMS, Kind
from campaign.catalogue_files.formats.grid import MAX_COLUMNS, Grid, Row
from campaign.catalogue_files.other_columns import FIELD, TARGETS
from campaign.catalogue_files.problems import Problem, Unreadable, some
from campaign.core.fields import NAME_LENGTH
from campaign.core.text import fold, isolate, plain, quote
from campaign.game import words

# The header is among this many rows that are not empty.
TOP_ROWS = 30
SAMPLES = 3
_DECORATION = re.compile(r"\([^()]*\)|[*:?.]")
_BETWEEN_LANGUAGES = re.compile(r"[/\n]| - ")
_LIKENESS = 0.8
# Words in their own right, however like one of our headers.
_NO_SLIPS = {"range", "טווח"}


@dataclass(frozen=True)
class Table:
    grid: Grid
    # That of a JSON file, or of rows that have none, is numbered 0.
    header: Row
    # The header's known columns, then how many rows are as wide as it, then its cells.
    merit: tuple[int, ...] = ()
    # For JSON: what some keys mean, whatever they are called.
    roles: Mapping[str, str] | None = None


@dataclass
class Heading:
    """One column of the file. `key` is what it is read as, or empty while someone has to say."""

    place: int
    text: str
    key: str = ""
    by_hand: bool = False
    samples: list[str] = field(default_factory=list)
    # Its text, made unlike every other column's.
    name: str = ""
    # The name of the field or counter that it would be.
    label: str = ""

    @property
    def letter(self) -> str:
        return get_column_letter(self.place + 1)

    def __str__(self) -> str:
        return self.name[:60]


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
    """Whether it is surely this kind's. A list of items needs only names, but so does any other sheet."""
    keys = {meaning(kind, cell) for cell in table.header.cells}
    return not missing_columns(kind, keys) and len(keys - {""}) > 1


def is_doubtful(kind: Kind, table: Table) -> bool:
    """Whether the header may be the first entry."""
    return table.roles is None and len({meaning(kind, cell) for cell in table.header.cells} - {""}) < 2


def looks_like_an_entry(kind: Kind, table: Table) -> bool:
    cells = [cell for cell in table.header.cells if cell]
    if any(meaning(kind, cell) for cell in cells):
        return len(cells) == 2 and not kind.has_effects and bool(words.TIERS.find(cells[1]))
    return any(words.TIERS.find(cell) or other_columns.is_number(cell) for cell in cells)


def without_header(table: Table) -> Table:
    first = table.header.number

    def rows() -> Iterator[Row]:
        return (row for row in table.grid.rows() if row.number >= first)

    width = max(row.width for row in islice(rows(), TOP_ROWS))
    return replace(table, grid=Grid(table.grid.name, rows), header=Row(0, [], width))


def headings(kind: Kind, table: Table, body: Sequence[Row]) -> list[Heading]:
    """Those that have a header or a value, each with what the file itself says that it means."""
    found = [
        Heading(place, table.header.cell(place)) for place in range(min(table.header.width, MAX_COLUMNS))
    ]
    for row in body:
        for heading, cell in zip(found, row.cells, strict=False):
            if cell and len(heading.samples) < SAMPLES and cell[:60] not in heading.samples:
                heading.samples.append(cell[:60])
    found = [it for it in found if it.text or it.samples]
    names: Counter[str] = Counter()
    for heading in found:
        role, label = other_columns.marked(kind, heading.text) or ("", heading.text)
        heading.name, heading.label = (
            plain(it) if fold(it) else heading.letter for it in (heading.text, label)
        )
        names[fold(heading.name)] += 1
        suffix = f" {count}" if (count := names[fold(heading.name)]) > 1 else ""
        heading.name += suffix
        heading.label = heading.label[: NAME_LENGTH - len(suffix)].rstrip() + suffix
        heading.key = (table.roles or {}).get(heading.text) or role or meaning(kind, heading.text)
    if not table.header.cells:
        _guess_by_values(kind, found)
    return found


def _guess_by_values(kind: Kind, found: list[Heading]) -> None:
    tiers = (it for it in found if not kind.has_effects and all(map(words.TIERS.find, it.samples)))
    if tier := next(tiers, None):
        tier.key = "tier"
    if name := next((it for it in found if not it.key and not other_columns.is_number(it.samples[0])), None):
        name.key = "name"


def choose(
    kind: Kind, found: list[Heading], by_header: Mapping[str, str], by_place: Mapping[int, str]
) -> None:
    """What a person has chosen overrules what the header says. What nobody has named is a free field."""
    chosen = {fold(name): key for name, key in by_header.items()}
    for heading in found:
        named = chosen.get(fold(heading.name)) or (heading.text and chosen.get(fold(heading.text[:100])))
        if (key := by_place.get(heading.place) or named) and key != heading.key:
            heading.key, heading.by_hand = key, True
    taken = {heading.key for heading in found}
    for heading in found:
        if not heading.key and not _slip(kind, heading.text, taken):
            heading.key = FIELD


def is_free(kind: Kind, text: str) -> bool:
    """Whether a column with this header is a free field in any file."""
    return not (meaning(kind, text) or other_columns.marked(kind, text) or _slip(kind, text, set()))


def _slip(kind: Kind, text: str, taken: set[str]) -> tuple[str, str] | None:
    """For a header that may be meant as one of ours: which, and what to say."""
    if (key := meaning(kind, text.rstrip("0123456789"))) in (BONUS, APPLIES):
        return key, _("A row holds one effect. For another, repeat the item's name on a new row.")
    if fold(text) in _NO_SLIPS or "." in text.strip("."):
        return None
    meanings = {folded: str(kind.headers.find(folded)) for folded in kind.headers.spellings}
    absent = [it for it, key in meanings.items() if key not in taken and not kind.columns[key].site_only]
    # In so short a word as “tier”, two letters that change places leave little likeness.
    needed = [key for key in missing_columns(kind, taken) if sorted(key) == sorted(fold(text))]
    for near in needed or get_close_matches(fold(text[:60]), absent, 1, _LIKENESS):
        facts = {"value": quote(text), "likely": isolate(kind.headers.spellings[near])}
        return meanings[near], _("“%(value)s” is not known. Did you mean “%(likely)s”?") % facts
    return None


def missing_columns(kind: Kind, keys: set[str]) -> list[str]:
    needed = ["name"]
    if not kind.has_effects:
        needed.append("tier")
    elif keys & {BONUS, APPLIES}:
        needed += [BONUS, APPLIES]
    return [key for key in needed if key not in keys]


def header_problems(kind: Kind, table: Table, found: Sequence[Heading]) -> list[Problem]:
    row, keys = table.header.number or None, {heading.key for heading in found}
    problems = []
    for key in dict.fromkeys(it.key for it in found):
        single = key in kind.columns or TARGETS.get(key) == "attributes"
        if single and len(twins := [it.letter if row else str(it) for it in found if it.key == key]) > 1:
            message = _("Columns %(columns)s all mean “%(meaning)s”. Keep one.")
            label = kind.headers[key] if key in kind.columns else words.ATTRIBUTES.label(key)
            problems.append(Problem(message % {"columns": some(twins), "meaning": label}, row))
    suggested = set()
    for heading in found:
        if not heading.key and (slip := _slip(kind, heading.text, keys)):
            suggested.add(slip[0])
            problems.append(Problem(slip[1], row, str(heading), heading.text))
    for key in (it for it in missing_columns(kind, keys) if it not in suggested):
        message = _("The column “%(column)s” is missing. The header has %(found)s.")
        facts = {"column": kind.headers[key], "found": some([str(it) for it in found] or ["—"])}
        problems.append(Problem(message % facts, row))
    if _is_of_other_kind(kind, found, keys):
        other = (CREATURES if kind.has_effects else ITEMS).label
        problems.append(Problem(_("This looks like a file of another kind: %(kind)s.") % {"kind": other}))
    return problems


def _is_of_other_kind(kind: Kind, found: Sequence[Heading], keys: set[str]) -> bool:
    if not kind.has_effects:
        return "tier" not in keys and {BONUS, APPLIES} <= {meaning(ITEMS, it.text) for it in found}
    # Items have tiers of their own in other games, and “epic” may be one.
    tiers = [
        cell
        for it in found
        if meaning(CREATURES, it.text) == "tier" and not it.by_hand
        for cell in it.samples
    ]
    return (
        not keys & {BONUS, "armour", "description", "appearance"}
        and bool(tiers)
        and all(map(words.TIERS.find, tiers))
    )
