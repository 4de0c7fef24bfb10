"""The one reader of catalogue files, behind the command, the pages and the API. It writes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.text import fold, quote
from campaign.transfer.catalogue import cells, documents, header
from campaign.transfer.catalogue.applies import AppliesReader
from campaign.transfer.catalogue.columns import NAMESAKE, Kind
from campaign.transfer.catalogue.files import delimited, open_file
from campaign.transfer.catalogue.files.grid import MAX_ROWS, Grid, Row, too_long
from campaign.transfer.catalogue.gathering import Draft, Gatherer, Unknown
from campaign.transfer.catalogue.header import Heading, Table
from campaign.transfer.catalogue.problems import Problem, Unreadable, some

SAMPLES = 3


@dataclass(frozen=True)
class Choices:
    """What a person has said about a file: which sheet, and what its columns and values mean."""

    sheet: str = ""
    # A key of the kind's columns or `header.IGNORE`, by header; `places` has the same by position.
    columns: Mapping[str, str] = field(default_factory=dict)
    # By our column's key: what to read in place of each value.
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    places: Mapping[int, str] = field(default_factory=dict)


@dataclass
class Reading:
    kind: Kind
    drafts: list[Draft] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # What is worth a look, and does not stop an import.
    notes: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    headings: list[Heading] = field(default_factory=list)
    needs_mapping: bool = False
    unknowns: list[Unknown] = field(default_factory=list)

    def entries(self) -> list[dict[str, Any]]:
        """Each entry whole, with defaults for the columns that the file lacks."""
        empty = {key: self.kind.columns[key].empty for key in self.kind.fields}
        empty |= {"effects": []} if self.kind.has_effects else {}
        return [
            empty | draft.values | ({NAMESAKE: draft.key[1]} if draft.key[1] > 1 else {})
            for draft in self.drafts
        ]


def read(
    kind: Kind,
    content: bytes,
    choices: Choices | None = None,
    applies: AppliesReader | None = None,
) -> Reading:
    """Never raises at a bad file: all that is wrong with it is in `problems`."""
    reader = _Reader(Reading(kind), choices or Choices(), applies or AppliesReader())
    try:
        opened = open_file(content)
        if not isinstance(opened, str):
            reader.read_table(reader.choose_sheet(opened))
        elif documents.is_json(opened):
            reader.read_json(opened)
        else:
            reader.read_table(header.tables(kind, delimited.splittings(opened))[0])
    except Unreadable as error:
        return Reading(kind, problems=[Problem(str(error))], sheets=reader.reading.sheets)
    reader.reading.problems.sort(key=lambda problem: problem.row or 0)
    return reader.reading


class _Reader:
    def __init__(self, reading: Reading, choices: Choices, applies: AppliesReader) -> None:
        self.reading, self.kind, self.choices, self.applies = reading, reading.kind, choices, applies

    def choose_sheet(self, grids: Sequence[Grid]) -> Table:
        tables = header.tables(self.kind, grids)
        filled = {table.grid.name for table in tables}
        self.reading.sheets = [grid.name for grid in grids if grid.name in filled]
        if wanted := self.choices.sheet:
            tables = [table for table in tables if fold(table.grid.name) == fold(wanted)]
            tables.sort(key=lambda table: table.grid.name != wanted)
            if not tables:
                message = _("The workbook has no sheet “%(sheet)s”. It has %(sheets)s.")
                raise Unreadable(message % {"sheet": quote(wanted), "sheets": some(self.reading.sheets)})
        elif len(fitting := [it.grid.name for it in tables if header.fits(self.kind, it)]) > 1:
            message = _("More than one sheet has such a table: %(sheets)s. Choose one.")
            raise Unreadable(message % {"sheets": some(fitting)})
        self.reading.sheet = tables[0].grid.name
        return tables[0]

    def read_json(self, text: str) -> None:
        names = {key: key for key in self.kind.columns}
        gatherer = Gatherer(self.kind, self.applies, names, self.choices.values, {})
        for number, entry in enumerate(documents.entries_in(self.kind, text), start=1):
            for row in documents.rows_of(self.kind, number, entry, gatherer.problems):
                gatherer.add(number, row)
        self._finish(gatherer)

    def read_table(self, table: Table) -> None:
        headings = header.headings(self.kind, table, self.choices.columns, self.choices.places)
        self.reading.problems += header.header_problems(self.kind, table, headings)
        self.reading.needs_mapping = bool(self.reading.problems)
        used = {heading.key: heading for heading in reversed(headings) if heading.key}
        # Another game's level of 5 or 10 is not that many points.
        foreign = "tier" in used and used["tier"].by_hand
        readers = {"tier": cells.tier_by_name} if foreign else {}
        names = {key: str(heading) for key, heading in used.items()}
        gatherer = Gatherer(self.kind, self.applies, names, self.choices.values, readers)
        places = sorted((heading.place, key) for key, heading in used.items())
        readable = header.complete(self.kind, set(used))
        overlong, body = [], _body(table)
        for row in body:
            _sample(headings, row)
            if len(row.cells) > table.header.width and table.header.width <= len(headings):
                overlong.append(row.number)
            elif readable:
                found = {key: row.cells[place] if place < len(row.cells) else "" for place, key in places}
                if not gatherer.is_blank(found):
                    gatherer.add(row.number, found)
        if overlong:
            self.reading.problems.append(_too_many_cells(overlong))
        elif shifted := _maybe_shifted(table.header, body):
            message = _("Rows that have one delimiter too many, so that a cell may have moved: %(rows)s.")
            self.reading.notes.append(message % {"rows": some(shifted)})
        self.reading.headings = [heading for heading in headings if heading.text or heading.samples]
        if unread := [str(it) for it in self.reading.headings if not it.key and not it.by_hand]:
            self.reading.notes.append(
                _("Columns that are not read: %(columns)s.") % {"columns": some(unread)}
            )
        self._finish(gatherer)

    def _finish(self, gatherer: Gatherer) -> None:
        reading = self.reading
        reading.problems += gatherer.problems
        reading.unknowns = list(gatherer.unknowns.values())
        if reading.problems:
            return
        reading.drafts = list(gatherer.drafts.values())
        if gatherer.repeated_effects:
            message = _("Rows that repeat an effect of their item, which then has it twice: %(rows)s.")
            reading.notes.append(message % {"rows": some(gatherer.repeated_effects)})
        if bare := [
            it.row for it in reading.drafts if it.rows.keys() == {"name"} and not it.values.get("effects")
        ]:
            message = _("Rows that have only a name, and are read as items that do nothing: %(rows)s.")
            reading.notes.append(message % {"rows": some(bare)})


def _body(table: Table) -> list[Row]:
    """Read before any cell is, so that too long a file is refused quickly."""
    rows = []
    for row in _below_header(table):
        rows.append(row)
        if len(rows) > MAX_ROWS:
            raise too_long()
    return rows


def _below_header(table: Table) -> Iterator[Row]:
    # Files that were joined end to end repeat their header.
    top = table.header
    return (row for row in table.grid.rows() if row.number > top.number and row.cells != top.cells)


def _maybe_shifted(top: Row, body: list[Row]) -> list[int]:
    """A comma inside a cell pushes the rest along, which goes unseen when the last cell was empty."""
    if all(row.width != top.width for row in body):
        return []
    return [row.number for row in body if row.width > top.width == len(row.cells)]


def _sample(headings: Sequence[Heading], row: Row) -> None:
    for heading, cell in zip(headings, row.cells, strict=False):
        if cell and len(heading.samples) < SAMPLES and cell[:60] not in heading.samples:
            heading.samples.append(cell[:60])


def _too_many_cells(rows: list[int]) -> Problem:
    advice = _("Look for a missing header, an extra delimiter, or a comma in a cell that has no quote marks.")
    if len(rows) == 1:
        fault = _("Row %(row)s has more cells than the header.") % {"row": rows[0]}
    else:
        fault = _("Rows %(rows)s have more cells than the header.") % {"rows": some(rows)}
    return Problem(f"{fault} {advice}")
