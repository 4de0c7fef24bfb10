"""Two edits of one list of rows, cell by cell. Rows have no ids, so each is known by what it holds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign.core.merging import Merge
from campaign.core.text import fold

Cells = dict[str, Any]
# A row's place in the base, or which side added it and where.
Name = int | tuple[str, int]


class Row(NamedTuple):
    compared: Cells
    whole: Cells


def merge_rows(base: list[Cells], mine: list[Row], theirs: list[Row], key: Sequence[str]) -> Merge:
    """The first filled cell of those in `key` says which row this is, however the rest change."""
    own, other = _named(base, mine, key, "mine"), _named(base, theirs, key, "theirs")
    own = _with_shared_additions(own, other, key)
    merged = {
        name: _merge_row(base[name] if isinstance(name, int) else None, own.get(name), other.get(name))
        for name in own | other
    }
    shared = [name for name in own | other if isinstance(name, int) and name in own and name in other]
    moved = [_order_of(shared, side) != sorted(shared) for side in (own, other)]
    my_order = _woven(own, other) if moved[0] else _woven(other, own)
    their_order = _woven(other, own) if moved[1] else my_order
    return Merge(
        [row for name in my_order if (row := merged[name].mine)],
        [row for name in their_order if (row := merged[name].theirs)],
        [row for name in my_order for row in _versions(merged[name])],
    )


def _identity(row: Cells, key: Sequence[str]) -> tuple[str, str] | None:
    return next(((name, fold(str(row[name]))) for name in key if row.get(name)), None)


def _named(base: list[Cells], rows: list[Row], key: Sequence[str], side: str) -> dict[Name, Row]:
    """Pairs the likest rows first. One left over counts as added, which at worst shows as a clash."""
    known = [_identity(old, key) for old in base]
    pairs = []
    for place, (cells, _whole) in enumerate(rows):
        identity = _identity(cells, key)
        for was, old in enumerate(base):
            changed = sum(value != old.get(name) for name, value in cells.items())
            same = identity is not None and identity == known[was]
            if same or changed <= (1 if key else 2):
                pairs.append((changed > 0, not same, changed, abs(place - was), place, was))
    names: dict[int, int] = {}
    taken: set[int] = set()
    for *_likeness, place, was in sorted(pairs):
        if place not in names and was not in taken:
            names[place] = was
            taken.add(was)
    return {names.get(place, (side, place)): row for place, row in enumerate(rows)}


def _with_shared_additions(
    own: dict[Name, Row], other: dict[Name, Row], key: Sequence[str]
) -> dict[Name, Row]:
    """A row that both sides added, alike or under one name, is one row."""
    added = {name: row.compared for name, row in other.items() if not isinstance(name, int)}
    twins: dict[Name, Name] = {}
    for mark in (lambda cells: cells, lambda cells: _identity(cells, key[:1])):
        for name, row in own.items():
            if isinstance(name, int) or name in twins or not (mine := mark(row.compared)):
                continue
            if twin := next((it for it, cells in added.items() if mark(cells) == mine), None):
                twins[name] = twin
                del added[twin]
    return {twins.get(name, name): row for name, row in own.items()}


def _merge_row(base: Cells | None, mine: Row | None, theirs: Row | None) -> Merge:
    """None stands for a row that is not there."""
    my_cells, their_cells = (row and row.compared for row in (mine, theirs))
    my_row, their_row = (row and row.whole for row in (mine, theirs))
    if my_cells in (base, their_cells):
        return Merge(their_row, their_row)
    if their_cells == base:
        return Merge(my_row, my_row)
    if not (base and mine and theirs):
        return Merge(my_row, their_row)
    own, other = (
        {name: row.whole[name] for name, value in row.compared.items() if value != base.get(name)}
        for row in (mine, theirs)
    )
    return Merge(theirs.whole | own, theirs.whole | own | other)


def _versions(row: Merge) -> list[Cells]:
    return [it for it in ([row.theirs, row.mine] if row.clashes else [row.mine]) if it]


def _order_of(names: list[int], side: dict[Name, Row]) -> list[Name]:
    return [name for name in side if name in names]


def _woven(leading: dict[Name, Row], other: dict[Name, Row]) -> list[Name]:
    """The leading side's order. A row that it lacks goes before the row that follows it on the other side."""
    order = list(leading)
    place = len(order)
    for name in reversed(other):
        if name in leading:
            place = order.index(name)
        else:
            order.insert(place, name)
    return order
