"""Entries' fields, counters, attributes and skills as columns of a table that reads back the same."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from campaign.catalogue_files import header, other_columns
from campaign.catalogue_files.columns import Kind
from campaign.catalogue_files.formats.delimited import guard
from campaign.catalogue_files.formats.grid import tidy
from campaign.catalogue_files.other_columns import COUNTED, FIELD, SHOWN_FIELD, SKILL, TARGETS
from campaign.catalogues.free_fields import FOR_PLAYERS
from campaign.core.text import fold, plain
from rules import Attribute

# So that all fit among the columns that an import reads.
_MOST = {"free_fields": 100, "counters": 20, "skills": 30, "attributes": len(Attribute)}

# A column's role and name.
Column = tuple[str, str]
Cells = list[tuple[Column, str | int]]


def _cells(target: str, value: Any) -> Cells:
    if target == "free_fields":
        return [((SHOWN_FIELD if it.get(FOR_PLAYERS) else FIELD, it["name"]), it["value"]) for it in value]
    if target == "counters":
        return [((COUNTED, it["name"]), other_columns.counter_cell(it)) for it in value]
    if target == "skills":
        return [((SKILL, name), value[name]) for name in sorted(value)]
    return [((str(name), str(name)), value[name]) for name in Attribute if name in value]


def _in_order(columns: list[Column], sequences: Iterable[tuple[Column, ...]]) -> list[Column]:
    """One that agrees with as many entries' own as it can."""
    kept = set(columns)
    before: dict[Column, dict[Column, None]] = {column: {} for column in columns}
    for sequence in sequences:
        for first, second in pairwise(it for it in sequence if it in kept):
            if first != second and second not in before[first]:
                before[second][first] = None
    while True:
        try:
            return list(TopologicalSorter(before).static_order())
        except CycleError as error:
            first, second, *_rest = error.args[1]
            del before[second][first]


class Spread:
    """One list or object of each entry. Where columns cannot say it exactly, a cell holds it as JSON."""

    def __init__(self, kind: Kind, target: str, entries: Sequence[dict[str, Any]]) -> None:
        self.kind, self.target = kind, target
        self.places: dict[Column, int] = {}
        if target in TARGETS.values():
            sequences = Counter(tuple(it for it, _cell in _cells(target, entry[target])) for entry in entries)
            columns = _in_order(self._common(sequences), (it for it, _count in sequences.most_common()))
            self.places = {column: place for place, column in enumerate(columns)}
        self.has_json = any(entry[target] and self._placed(entry[target]) is None for entry in entries)

    def _common(self, sequences: Counter[tuple[Column, ...]]) -> list[Column]:
        uses: Counter[Column] = Counter()
        for sequence, count in sequences.items():
            uses.update(dict.fromkeys(sequence, count))
        spellings: dict[Column, Column] = {}
        for (role, name), _count in uses.most_common():
            if fold(name) and name == plain(tidy(name)):
                spellings.setdefault((role, fold(name)), (role, name))
        return list(spellings.values())[: _MOST[self.target]]

    def _placed(self, value: Any) -> dict[int, str | int] | None:
        if self.target not in TARGETS.values():
            return None
        cells = _cells(self.target, value)
        places = [self.places.get(column, -1) for column, cell in cells if tidy(str(cell))]
        distinct = len({fold(name) for (_role, name), _cell in cells}) == len(places) == len(cells)
        if -1 in places or not distinct or (isinstance(value, list) and places != sorted(places)):
            return None
        return {place: cell for place, (_column, cell) in zip(places, cells, strict=True)}

    def headers(self) -> list[str]:
        headers = [
            name
            if role == FIELD and guard(name) == name and header.is_free(self.kind, name)
            else other_columns.header_for(role, name)
            for role, name in self.places
        ]
        return headers + [f"JSON: {self.target}"] * self.has_json

    def cells(self, value: Any) -> list[str | int]:
        placed = self._placed(value) if value else {}
        found = [(placed or {}).get(place, "") for place in range(len(self.places))]
        whole = "" if placed is not None else json.dumps(value, ensure_ascii=False)
        return [tidy(it) if isinstance(it, str) else it for it in [*found, *[whole] * self.has_json]]
