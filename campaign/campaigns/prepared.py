"""Queries whose SQL is written once. Building a query costs Django more than running it costs Postgres."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache, wraps
from itertools import count, islice
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.http import Http404

from campaign.campaigns.models import Member

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
# A query is built with ids from here up, which mark the places of the real ones.
_FIRST_STAND_IN = 2**62


def prepared(build: Callable[Arguments, "QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    """Makes a function that builds a query give its rows instead, read anew on every call.

    Its arguments are ids, lists of ids and `Member`s. The query may depend on nothing but those ids, and
    on a member's id, campaign id and role. It cannot prefetch: use `attach`.
    """
    builder: Callable[..., Any] = build

    @lru_cache(maxsize=64)
    def statement(*shapes: Hashable) -> Callable[[dict[int, int]], list[Row]]:
        ids = count(_FIRST_STAND_IN)
        return _compiled(builder(*(_stand_in(shape, ids) for shape in shapes)))

    @wraps(build)
    def fetch(*arguments: Any) -> list[Row]:
        shapes, ids = zip(*map(_taken_apart, arguments), strict=True)
        return statement(*shapes)(dict(enumerate((pk for it in ids for pk in it), _FIRST_STAND_IN)))

    return fetch  # type: ignore[return-value]


def only(rows: Sequence[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def attach(parents: Iterable[Model], relation: str, children: Iterable[tuple[int | None, Model]]) -> None:
    """Fills `parent.relation.all()`, as a prefetch would. Each child comes with its parent's id."""
    by_parent = defaultdict(list)
    for parent_id, child in children:
        by_parent[parent_id].append(child)
    for parent in parents:
        vars(parent).setdefault("_prefetched_objects_cache", {})[relation] = by_parent[parent.pk]


def _taken_apart(argument: Member | list[int] | int) -> tuple[Hashable, list[int]]:
    """What the SQL depends on, and the ids that fill it in."""
    if isinstance(argument, Member):
        return argument.role, [argument.pk, argument.campaign_id]
    return (len(argument), argument) if isinstance(argument, list) else (None, [int(argument)])


def _stand_in(shape: Hashable, ids: Iterator[int]) -> Member | list[int] | int:
    if isinstance(shape, str):
        return Member(pk=next(ids), campaign_id=next(ids), role=shape)
    return list(islice(ids, shape)) if isinstance(shape, int) else next(ids)


def _compiled(pattern: Any) -> Callable[[dict[int, int]], list[Any]]:
    if pattern._prefetch_related_lookups:
        raise TypeError("A prepared query cannot prefetch.")
    first = pattern.query.chain().get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, parameters = first.as_sql()
    except EmptyResultSet:
        return lambda ids: []

    def run(ids: dict[int, int]) -> list[Any]:
        values = [ids.get(it, it) if isinstance(it, int) else it for it in parameters]
        compiler, rows = copy(first), pattern.all()
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, values)
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)

    return run
