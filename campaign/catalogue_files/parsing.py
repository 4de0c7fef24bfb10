"""The one reader of catalogue files, behind the command, the pages and the API. It writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.catalogue_files import cells, header, json_format, levels, nested
from campaign.catalogue_files.columns import APPLIES, EFFECT, NAMESAKE, Kind
from campaign.catalogue_files.effect_filters import FilterParser
from campaign.catalogue_files.formats import delimited, open_file
from campaign.catalogue_files.formats.grid import ABSENT, MAX_COLUMNS, MAX_ROWS, Grid, Row, too_long
from campaign.catalogue_files.header import Heading, Table
from campaign.catalogue_files.other_cells import OtherCells
from campaign.catalogue_files.other_columns import IGNORE, whole_role
from campaign.catalogue_files.problems import Problem, Unreadable, some
from campaign.catalogue_files.rows import Draft, RowParser, Unknown
from campaign.catalogue_files.secrets import Secrets
from campaign.core.text import fold, quote


@dataclass(frozen=True)
class Choices:
    """What a person has said about a file: which sheet, and what its columns and values mean."""

    sheet: str = ""
    # One of `other_columns.meanings`, by header; `places` has the same by position.
    columns: Mapping[str, str] = field(default_factory=dict)
    # By our column's key: what to read in place of each value.
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    places: Mapping[int, str] = field(default_factory=dict)
    # By tier: the highest of another game's levels that it takes.
    up_to: Mapping[str, str] = field(default_factory=dict)
    # Whether the first row is a header. With None, its cells decide.
    has_header: bool | None = None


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
    # None where there is no doubt.
    has_header: bool | None = None
    choices: Choices = field(default_factory=Choices)
    # For each list that is spread over columns: the roles of each name that has one.
    named: Mapping[str, Mapping[str, set[str]]] = field(default_factory=dict)

    def entries(self) -> list[dict[str, Any]]:
        """Each entry whole, with defaults for the columns that the file lacks."""
        empty = {key: self.kind.columns[key].empty for key in self.kind.fields}
        empty |= {key: none() for key, none in self.kind.wholes.items()}
        secrets = Secrets()
        return [
            empty | secrets.settled(draft.values, {}) | ({NAMESAKE: draft.key[1]} if draft.key[1] > 1 else {})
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
            reader.read_table(json_format.table_in(kind, opened))
        else:
            reader.read_table(header.tables(kind, delimited.splittings(opened))[0])
    except Unreadable as error:
        return ParsedFile(kind, problems=[Problem(str(error))], sheets=reader.parsed.sheets)
    reader.parsed.problems.sort(key=lambda problem: problem.row or 0)
    return reader.parsed


class _FileParser:
    def __init__(self, parsed: ParsedFile, choices: Choices, filters: FilterParser) -> None:
        self.parsed, self.kind, self.choices, self.filters = parsed, parsed.kind, choices, filters
        parsed.choices = choices
        self.narrowed: dict[str, None] = {}
        self.nameless: list[int] = []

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

    def read_table(self, table: Table) -> None:
        parsed, table = self.parsed, self._settle_header(table)
        body = _body(table)
        parsed.headings = header.headings(self.kind, table, body)
        self._note_unread(table)
        header.choose(self.kind, parsed.headings, self.choices.columns, self.choices.places)
        parsed.problems += header.header_problems(self.kind, table, parsed.headings)
        parsed.needs_mapping = bool(parsed.problems)
        used = {heading.key: heading for heading in reversed(parsed.headings)}
        rows = self._row_parser(used, body)
        others = OtherCells(self.kind, parsed.headings, rows.problems)
        places = sorted((heading.place, key) for key, heading in used.items() if key in self.kind.columns)
        readable = not header.missing_columns(self.kind, set(used))
        overlong = []
        for row in body:
            if len(row.cells) > table.header.width and table.header.width <= MAX_COLUMNS:
                overlong.append(row.number)
            elif readable and (draft := self._read_row(rows, row, places, used.get(whole_role("effects")))):
                others.add(draft, row)
        if overlong:
            parsed.problems.append(_too_many_cells(overlong))
        elif shifted := _maybe_shifted(table.header, body):
            message = _("Rows that have one delimiter too many, so that a cell may have moved: %(rows)s.")
            parsed.notes.append(message % {"rows": some(shifted)})
        parsed.named = others.named
        parsed.notes += others.notes()
        self._finish(rows)

    def _settle_header(self, table: Table) -> Table:
        if not header.is_doubtful(self.kind, table):
            return table
        said = self.choices.has_header
        self.parsed.has_header = not header.looks_like_an_entry(self.kind, table) if said is None else said
        if self.parsed.has_header:
            return table
        self.parsed.notes.append(_("There is no header, so the first row is read as an entry."))
        return header.without_header(table)

    def _note_unread(self, table: Table) -> None:
        if unread := [str(it) for it in self.parsed.headings if it.key == IGNORE and it.samples]:
            self.parsed.notes.append(_("Columns that are not read: %(columns)s.") % {"columns": some(unread)})
        if len(table.header.cells) > MAX_COLUMNS:
            self.parsed.notes.append(_("Only the first %(limit)s columns are read.") % {"limit": MAX_COLUMNS})

    def _row_parser(self, used: Mapping[str, Heading], body: list[Row]) -> RowParser:
        readers: dict[str, cells.Reader] = {}
        by_range: dict[str, str] = {}
        if tier := used.get("tier"):
            values = {row.cell(tier.place) for row in body}
            # Another game's level of 5 or 10 is not that many points.
            if tier.by_hand or not levels.are_points(values):
                readers["tier"] = cells.tier_by_name
                try:
                    by_range = levels.tiers_of(values, self.choices.up_to)
                except ValidationError as error:
                    self.parsed.problems.append(Problem(error.messages[0]))
        names = {key: str(heading) for key, heading in used.items()}
        return RowParser(self.kind, self.filters, names, self.choices.values, readers, by_range)

    def _read_row(
        self, rows: RowParser, row: Row, places: list[tuple[int, str]], effects: Heading | None
    ) -> Draft | None:
        found = {key: row.cell(place) for place, key in places}
        found = {key: cell for key, cell in found.items() if cell is not ABSENT or key in ("name", "tier")}
        listed = row.cell(effects.place) if effects else ABSENT
        if rows.is_blank(found) and not listed:
            if sum(map(bool, row.cells)) > sum(map(bool, found.values())):
                self.nameless.append(row.number)
            return None
        if listed is ABSENT:
            draft = rows.add(row.number, found)
            if draft and found.get(APPLIES) in self.filters.narrowed:
                self.narrowed[found["name"]] = None
            return draft
        try:
            each = nested.read(self.kind, "effects", nested.value_in(listed))
        except ValidationError as error:
            rows.problems.append(Problem(" ".join(error.messages), row.number, str(effects)))
            return None
        return [rows.add(row.number, found | effect) for effect in each or [dict.fromkeys(EFFECT, "")]][-1]

    def _finish(self, row_parser: RowParser) -> None:
        parsed = self.parsed
        parsed.problems += row_parser.problems
        parsed.unknowns = list(row_parser.unknowns.values())
        if parsed.problems:
            return
        parsed.drafts = list(row_parser.drafts.values())
        bare = [it.row for it in parsed.drafts if sum(map(bool, it.values.values())) == 1 == len(it.rows)]
        for rows, message in (
            (
                row_parser.repeated_effects,
                _("Rows that repeat an effect of their item, which then has it twice: %(rows)s."),
            ),
            (bare, _("Rows that have only a name, and are read as items that do nothing: %(rows)s.")),
            (self.nameless, _("Rows that have no name, and are not read: %(rows)s.")),
        ):
            if rows:
                parsed.notes.append(message % {"rows": some(rows)})
        if self.narrowed:
            message = _(
                "A bonus that names two kinds of thing, such as an attribute and a skill, "
                "needs both in the roll. For either one, write two rows: %(names)s."
            )
            parsed.notes.append(message % {"names": some(list(self.narrowed))})


def _body(table: Table) -> list[Row]:
    """Read before any cell is, so that too long a file is refused quickly."""
    # Files that were joined end to end repeat their header.
    top = table.header
    repeated = top.cells if top.number else None
    below = (row for row in table.grid.rows() if row.number > top.number and row.cells != repeated)
    if len(rows := list(islice(below, MAX_ROWS + 1))) > MAX_ROWS:
        raise too_long()
    return rows


def _maybe_shifted(top: Row, body: list[Row]) -> list[int]:
    """A comma inside a cell pushes the rest along, which goes unseen when the last cell was empty."""
    if not top.number or all(row.width != top.width for row in body):
        return []
    return [row.number for row in body if row.width > top.width == len(row.cells)]


def _too_many_cells(rows: list[int]) -> Problem:
    advice = _("Look for a missing header, an extra delimiter, or a comma in a cell that has no quote marks.")
    if len(rows) == 1:
        fault = _("Row %(row)s has more cells than the header.") % {"row": rows[0]}
    else:
        fault = _("Rows %(rows)s have more cells than the header.") % {"rows": some(rows)}
    return Problem(f"{fault} {advice}")
