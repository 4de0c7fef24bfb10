"""The one reader of catalogue files, behind the command, the pages and the API. It writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogue_files import cells, header, json_format
from campaign.catalogue_files.columns import NAMESAKE, Kind
from campaign.catalogue_files.effect_filters import FilterParser
from campaign.catalogue_files.formats import delimited, open_file
from campaign.catalogue_files.formats.grid import MAX_ROWS, Grid, Row, too_long
from campaign.catalogue_files.header import Heading, Table
from campaign.catalogue_files.problems import Problem, Unreadable, some
from campaign.catalogue_files.rows import Draft, RowParser, Unknown
from campaign.core.text import fold, quote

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
class ParsedFile:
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


def parse_file(
    kind: Kind,
    content: bytes,
    choices: Choices | None = None,
    filters: FilterParser | None = None,
) -> ParsedFile:
    """Never raises at a bad file: all that is wrong with it is in `problems`."""
    reader = _FileParser(ParsedFile(kind), choices or Choices(), filters or FilterParser())
    try:
        opened = open_file(content)
        if not isinstance(opened, str):
            reader.read_table(reader.choose_sheet(opened))
        elif json_format.is_json(opened):
            reader.read_json(opened)
        else:
            reader.read_table(header.tables(kind, delimited.splittings(opened))[0])
    except Unreadable as error:
        return ParsedFile(kind, problems=[Problem(str(error))], sheets=reader.parsed.sheets)
    reader.parsed.problems.sort(key=lambda problem: problem.row or 0)
    return reader.parsed


class _FileParser:
    def __init__(self, parsed: ParsedFile, choices: Choices, filters: FilterParser) -> None:
        self.parsed, self.kind, self.choices, self.filters = parsed, parsed.kind, choices, filters

    def choose_sheet(self, grids: Sequence[Grid]) -> Table:
        tables = header.tables(self.kind, grids)
        filled = {table.grid.name for table in tables}
        self.parsed.sheets = [grid.name for grid in grids if grid.name in filled]
        if wanted := self.choices.sheet:
            tables = [table for table in tables if fold(table.grid.name) == fold(wanted)]
            tables.sort(key=lambda table: table.grid.name != wanted)
            if not tables:
                message = _("The workbook has no sheet “%(sheet)s”. It has %(sheets)s.")
                raise Unreadable(message % {"sheet": quote(wanted), "sheets": some(self.parsed.sheets)})
        elif len(fitting := [it.grid.name for it in tables if header.fits(self.kind, it)]) > 1:
            message = _("More than one sheet has such a table: %(sheets)s. Choose one.")
            raise Unreadable(message % {"sheets": some(fitting)})
        self.parsed.sheet = tables[0].grid.name
        return tables[0]

    def read_json(self, text: str) -> None:
        names = {key: key for key in self.kind.columns}
        row_parser = RowParser(self.kind, self.filters, names, self.choices.values, {})
        for number, entry in enumerate(json_format.entries_in(self.kind, text), start=1):
            for row in json_format.rows_of(self.kind, number, entry, row_parser.problems):
                row_parser.add(number, row)
        self._finish(row_parser)

    def read_table(self, table: Table) -> None:
        headings = header.headings(self.kind, table, self.choices.columns, self.choices.places)
        self.parsed.problems += header.header_problems(self.kind, table, headings)
        self.parsed.needs_mapping = bool(self.parsed.problems)
        used = {heading.key: heading for heading in reversed(headings) if heading.key}
        # Another game's level of 5 or 10 is not that many points.
        foreign = "tier" in used and used["tier"].by_hand
        readers = {"tier": cells.tier_by_name} if foreign else {}
        names = {key: str(heading) for key, heading in used.items()}
        row_parser = RowParser(self.kind, self.filters, names, self.choices.values, readers)
        places = sorted((heading.place, key) for key, heading in used.items())
        readable = not header.missing_columns(self.kind, set(used))
        overlong, body = [], _body(table)
        for row in body:
            _sample(headings, row)
            if len(row.cells) > table.header.width and table.header.width <= len(headings):
                overlong.append(row.number)
            elif readable:
                found = {key: row.cells[place] if place < len(row.cells) else "" for place, key in places}
                if not row_parser.is_blank(found):
                    row_parser.add(row.number, found)
        if overlong:
            self.parsed.problems.append(_too_many_cells(overlong))
        elif shifted := _maybe_shifted(table.header, body):
            message = _("Rows that have one delimiter too many, so that a cell may have moved: %(rows)s.")
            self.parsed.notes.append(message % {"rows": some(shifted)})
        self.parsed.headings = [heading for heading in headings if heading.text or heading.samples]
        if unread := [str(it) for it in self.parsed.headings if not it.key and not it.by_hand]:
            self.parsed.notes.append(_("Columns that are not read: %(columns)s.") % {"columns": some(unread)})
        self._finish(row_parser)

    def _finish(self, row_parser: RowParser) -> None:
        parsed = self.parsed
        parsed.problems += row_parser.problems
        parsed.unknowns = list(row_parser.unknowns.values())
        if parsed.problems:
            return
        parsed.drafts = list(row_parser.drafts.values())
        if row_parser.repeated_effects:
            message = _("Rows that repeat an effect of their item, which then has it twice: %(rows)s.")
            parsed.notes.append(message % {"rows": some(row_parser.repeated_effects)})
        if bare := [
            it.row for it in parsed.drafts if it.rows.keys() == {"name"} and not it.values.get("effects")
        ]:
            message = _("Rows that have only a name, and are read as items that do nothing: %(rows)s.")
            parsed.notes.append(message % {"rows": some(bare)})


def _body(table: Table) -> list[Row]:
    """Read before any cell is, so that too long a file is refused quickly."""
    # Files that were joined end to end repeat their header.
    top = table.header
    below = (row for row in table.grid.rows() if row.number > top.number and row.cells != top.cells)
    if len(rows := list(islice(below, MAX_ROWS + 1))) > MAX_ROWS:
        raise too_long()
    return rows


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
