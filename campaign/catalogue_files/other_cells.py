"""The cells of a row's other columns, into its entry."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.catalogue_files import nested, other_columns
from campaign.catalogue_files.columns import Kind
from campaign.catalogue_files.formats.grid import ABSENT, Failed, Row
from campaign.catalogue_files.header import Heading
from campaign.catalogue_files.other_columns import DASHES, FIELD, SHOWN_FIELD, SKILL, TARGETS, whole_of
from campaign.catalogue_files.problems import Problem, some
from campaign.catalogue_files.rows import Draft
from campaign.catalogues.free_fields import FOR_PLAYERS, TOTAL_LENGTH
from campaign.core.fields import TEXT_LENGTH
from campaign.core.text import fold, quote
from campaign.game.free_rows import MAX_FREE_ROWS

# The field that takes all those for which an entry has no room, a line each.
REST = "…"
_FIELDS = "free_fields"


class OtherCells:
    def __init__(self, kind: Kind, headings: Sequence[Heading], problems: list[Problem]) -> None:
        self.kind, self.problems = kind, problems
        self.wholes = [(it, whole_of(it.key)) for it in headings if whole_of(it.key) not in ("", "effects")]
        self.spread: list[tuple[Heading, str]] = []
        # By target, the roles of each name that has a column.
        self.named: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for heading in (it for it in headings if it.key in TARGETS):
            try:
                self._name(heading, other_columns.key_of(heading.key, heading.label))
            except ValidationError as error:
                problems.append(Problem(f"{heading}: {error.messages[0]}"))
        self.joined: list[int] = []
        self.left_out: list[int] = []
        self.crowded: list[int] = []

    def _name(self, heading: Heading, name: str) -> None:
        self.spread.append((heading, name))
        self.named[TARGETS[heading.key]][fold(name)].add(heading.key)

    def add(self, draft: Draft, row: Row) -> None:
        for heading, column in self.wholes:
            cell = row.cell(heading.place)
            # An export fills this cell only where the other columns cannot say the same.
            unsaid = not cell and (column in draft.values or not isinstance(cell, nested.Nested))
            if cell is ABSENT or (unsaid and (column in TARGETS.values() or column in draft.values)):
                continue
            try:
                value = nested.read(self.kind, column, nested.value_in(cell))
                if draft.rows.setdefault(column, row.number) != row.number and draft.values[column]:
                    self._require_same(draft.values[column], value, cell, draft)
                draft.values[column] = value
            except ValidationError as error:
                self._refuse(row, heading, error)
        fields = []
        for heading, name in self.spread:
            if not (cell := row.cell(heading.place)):
                continue
            if heading.key not in (FIELD, SHOWN_FIELD):
                if cell not in DASHES and self._add_number(draft, row, heading, name):
                    fields.append(other_columns.field_row(FIELD, heading.label, str(cell)))
            elif isinstance(cell, Failed) or len(cell) > TEXT_LENGTH:
                self.left_out.append(row.number)
            else:
                fields.append(other_columns.field_row(heading.key, name, str(cell)))
        if fields or draft.values.get(_FIELDS):
            self._add_fields(draft, row.number, fields)

    def _add_number(self, draft: Draft, row: Row, heading: Heading, name: str) -> bool:
        """Whether the cell says more than its number."""
        cell, target = row.cell(heading.place), TARGETS[heading.key]
        try:
            value, remarked = other_columns.read_number(heading.key, name, cell)
            if isinstance(value, dict):
                rows = draft.values.setdefault(target, [])
                if there := next((it for it in rows if fold(it["name"]) == fold(name)), None):
                    self._require_same(there, value, cell, draft)
                else:
                    rows.append(value)
            elif value or heading.key != SKILL:
                self._require_same(
                    draft.values.setdefault(target, {}).setdefault(name, value), value, cell, draft
                )
        except ValidationError as error:
            self._refuse(row, heading, error)
            return False
        return remarked

    def _add_fields(self, draft: Draft, number: int, fields: list[dict[str, Any]]) -> None:
        if kept := draft.values.get(_FIELDS):
            by_name = {(fold(it["name"]), FOR_PLAYERS in it): it for it in kept}
            for new in fields:
                if not (old := by_name.get((fold(new["name"]), FOR_PLAYERS in new))):
                    kept.append(new)
                elif f"; {new['value']}; " not in f"; {old['value']}; ":
                    old["value"] += f"; {new['value']}"
                    self.joined.append(number)
            fields = kept
        if len(fields) > MAX_FREE_ROWS:
            rest = "\n".join(f"{it['name']}: {it['value']}" for it in fields[MAX_FREE_ROWS - 1 :])
            fields = [*fields[: MAX_FREE_ROWS - 1], {"name": REST, "value": rest}]
            self.crowded.append(number)
            self.named[_FIELDS][fold(REST)].add(FIELD)
        while _too_long(fields):
            fields.remove(max(fields, key=lambda it: len(it["value"])))
            self.left_out.append(number)
        draft.values[_FIELDS] = fields

    @staticmethod
    def _require_same(there: Any, value: Any, cell: str, draft: Draft) -> None:
        if there != value:
            message = _("“%(value)s” differs from row %(row)s, which has the same name.")
            raise ValidationError(message % {"value": quote(cell), "row": draft.row})

    def _refuse(self, row: Row, heading: Heading, error: ValidationError) -> None:
        cell = row.cell(heading.place)
        self.problems.append(Problem(" ".join(error.messages), row.number, str(heading), cell[:200]))

    def notes(self) -> list[str]:
        columns: dict[str, list[str]] = defaultdict(list)
        for heading, _name in self.spread:
            columns[SHOWN_FIELD if heading.key == SHOWN_FIELD else TARGETS[heading.key]].append(heading.label)
        kept = {
            _FIELDS: _("Columns that are kept as free fields, which only GMs see: %(columns)s."),
            SHOWN_FIELD: _("Columns that are kept as free fields, which players see: %(columns)s."),
            "counters": _("Columns that are kept as counters: %(columns)s."),
            "attributes": _("Columns that are kept as attributes: %(columns)s."),
            "skills": _("Columns that are kept as skills: %(columns)s."),
        }
        notes = [kept[target] % {"columns": some(names)} for target, names in columns.items()]
        for rows, message in (
            (self.joined, _("Rows that repeat a name with other values, which are kept together: %(rows)s.")),
            (self.crowded, _("Rows with more than %(limit)s fields, whose last holds the rest: %(rows)s.")),
            (
                self.left_out,
                _("Rows with a field that is left out, as too long or a formula's error: %(rows)s."),
            ),
        ):
            if rows:
                notes.append(message % {"rows": some(list(dict.fromkeys(rows))), "limit": MAX_FREE_ROWS})
        return notes


def _too_long(fields: list[dict[str, Any]]) -> bool:
    lengths = [len(it["value"]) for it in fields]
    return sum(lengths) > TOTAL_LENGTH or max(lengths, default=0) > TEXT_LENGTH
