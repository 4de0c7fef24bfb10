"""Rows of cells into entries. The rows of one name make one entry, wherever they stand."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.catalogue_files.columns import APPLIES, BONUS, EFFECT, HIDDEN, NAMESAKE, Kind
from campaign.catalogue_files.effect_filters import FilterParser, missing_filters
from campaign.catalogue_files.formats.grid import Failed
from campaign.catalogue_files.other_columns import DASHES
from campaign.catalogue_files.problems import Problem
from campaign.core.text import fold, quote
from campaign.items.effects import MAX_EFFECTS

Key = tuple[str, int]
_MINUS = re.compile(r"[-−–](?=\d)|(?<=\d)[-−–](?!\w)")
_WRONG = object()


def name_key(name: str) -> str:
    """Folding drops a minus sign, and “Ring −1” is not “Ring 1”."""
    return fold(_MINUS.sub("~", name)) or name


@dataclass(slots=True)
class Draft:
    """An entry as the file gives it. `values` has only the fields that the file has columns for."""

    row: int
    key: Key
    values: dict[str, Any] = field(default_factory=dict)
    # The row that filled in each field, or gave the whole of a list.
    rows: dict[str, int] = field(default_factory=dict)


@dataclass
class Unknown:
    """A value that means nothing to us, unless someone has said what it means."""

    column: str
    value: str
    meaning: str
    # The tier of the range that it falls in.
    by_range: str = ""
    rows: int = 0


class RowParser:
    def __init__(
        self,
        kind: Kind,
        filters: FilterParser,
        headers: Mapping[str, str],
        by_hand: Mapping[str, Mapping[str, str]],
        readers: Mapping[str, Callable[[str], Any]],
        by_range: Mapping[str, str],
    ) -> None:
        self.kind, self.headers, self.by_range = kind, headers, by_range
        self.readers = {key: it.read for key, it in kind.columns.items()} | {APPLIES: filters.read, **readers}
        self.by_hand = {key: {name_key(it): to for it, to in pairs.items()} for key, pairs in by_hand.items()}
        self.drafts: dict[Key, Draft] = {}
        self.problems: list[Problem] = []
        self.unknowns: dict[tuple[str, str], Unknown] = {}
        self.repeated_effects: list[int] = []
        # A long file says the same few things again and again.
        self._read_before: dict[tuple[str, str], tuple[Any, str]] = {}

    def add(self, number: int, cells: Mapping[str, str]) -> Draft | None:
        values = {key: self._value(number, key, cell) for key, cell in cells.items()}
        given = {key: it for key, it in values.items() if it is not None and it != ""}
        if "name" not in given:
            hint = _("The name is missing. For another effect of the same item, repeat its name.")
            self._refuse(number, "name", "", hint if self.kind.has_effects else _("The name is missing."))
        effect = self._effect(number, given)
        name, namesake = given.get("name", _WRONG), given.get(NAMESAKE, 1)
        if name is _WRONG or namesake is _WRONG:
            return None
        key = (name_key(name), namesake)
        draft = self.drafts.setdefault(key, Draft(number, key))
        for column in values:
            if column not in (*EFFECT, NAMESAKE):
                self._set(draft, number, column, given, cells[column])
        if BONUS in cells:
            self._add_effect(draft, number, effect)
        return draft

    def is_blank(self, cells: Mapping[str, str]) -> bool:
        """A column of tick boxes runs on below its table, with a FALSE in every row."""
        return all(
            self.kind.columns[key].empty is False and _attempt(self.readers[key], cell)[0] is False
            for key, cell in cells.items()
            if cell
        )

    def _set(self, draft: Draft, number: int, column: str, given: dict[str, Any], cell: str) -> None:
        if column not in given:
            draft.values.setdefault(column, self.kind.columns[column].empty)
        elif column not in draft.rows or draft.values[column] is _WRONG:
            draft.values[column], draft.rows[column] = given[column], number
        elif column != "name" and given[column] not in (draft.values[column], _WRONG):
            message = _("“%(value)s” differs from row %(row)s, which has the same name.")
            self._refuse(number, column, cell, message % {"value": quote(cell), "row": draft.rows[column]})

    def _effect(self, number: int, given: dict[str, Any]) -> dict[str, Any] | None:
        """Its `hidden` is None where the file does not say."""
        bonus, filters, hidden = given.get(BONUS), given.get(APPLIES), given.get(HIDDEN)
        if _WRONG in (bonus, filters, hidden):
            return None
        if bonus is None and (filters or hidden):
            self._refuse(number, BONUS, "", _("The bonus is missing."))
        elif bonus and not filters:
            self._refuse(number, APPLIES, "", missing_filters().messages[0])
        elif filters:
            return {"value": bonus, **filters, "hidden": hidden}
        return None

    def _add_effect(self, draft: Draft, number: int, effect: dict[str, Any] | None) -> None:
        effects = draft.values.setdefault("effects", [])
        if effect and len(effects) == MAX_EFFECTS:
            self._refuse(
                number, BONUS, "", _("An item has at most %(limit)s effects.") % {"limit": MAX_EFFECTS}
            )
        elif effect:
            if effect in effects:
                self.repeated_effects.append(number)
            effects.append(effect)

    def _value(self, number: int, column: str, cell: str) -> Any:
        """None for an empty cell."""
        if isinstance(cell, Failed):
            message = _("The cell's formula has no result (%(value)s). Mend it, and save the file again.")
            self._refuse(number, column, cell, message % {"value": quote(cell)})
            return _WRONG
        dash_is_empty = column in EFFECT or type(self.kind.columns[column].empty) in (int, list)
        if (not cell and column != "tier") or (cell in DASHES and dash_is_empty):
            return None
        if column in self.kind.mappable:
            value, fault = self._mappable(column, cell)
        else:
            value, fault = _attempt(self.readers[column], cell)
        if fault:
            self._refuse(number, column, cell, fault)
        return value

    def _mappable(self, column: str, cell: str) -> tuple[Any, str]:
        chosen = self.by_hand.get(column, {}).get(name_key(cell), "")
        by_range = self.by_range.get(cell, "") if column == "tier" else ""
        meaning = chosen or by_range
        if (column, cell) not in self._read_before:
            # Whoever maps a value says what it means in our words, and a number there is points.
            reader = self.kind.columns[column].read if meaning and column == "tier" else self.readers[column]
            self._read_before[column, cell] = (
                _attempt(reader, meaning or cell) if meaning or cell else (_WRONG, _("The tier is missing."))
            )
        value, fault = self._read_before[column, cell]
        if fault or meaning:
            self.unknowns.setdefault(
                (column, name_key(cell)), Unknown(column, cell, chosen, by_range)
            ).rows += 1
        return value, fault

    def _refuse(self, number: int, column: str, cell: str, message: str) -> None:
        header = self.headers.get(column) or self.kind.headers[column]
        self.problems.append(Problem(message, number, header, cell[:200]))


def _attempt(reader: Callable[[str], Any], cell: str) -> tuple[Any, str]:
    try:
        return reader(cell), ""
    except ValidationError as error:
        return _WRONG, " ".join(error.messages)
