"""For the busiest pages: Django compiles a query once, and its SQL is then sent as it is.

Only the question is kept, never an answer. It may depend on who a member is and on the other arguments,
and not on a setting, a row or the time. Its `select_related`, `defer` and `prefetch_related` are passed
over: the decorator says what to read.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from psycopg.postgres import types

from campaign.campaigns.models import Member
from campaign.core.models import fields_of
from campaign.core.recent import Recent

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row", bound=Model)
MOST_STATEMENTS = 20_000
_JSON, _JSON_ARRAY = types["jsonb"].oid, types["jsonb"].array_oid


class _Statement:
    """Django itself runs it the first time, which shows its SQL. With none, it can match nothing."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.sql, self.parameters = "", ()
        with connection.execute_wrapper(self._note):
            self.first: list[Sequence[Any]] = list(rows)

    def _note(self, execute: Callable[..., Any], sql: str, parameters: Any, *others: Any) -> Any:
        self.sql, self.parameters = sys.intern(sql), parameters
        return execute(sql, parameters, *others)

    def run(self) -> list[Sequence[Any]]:
        if not self.sql:
            return []
        with connection.cursor() as cursor:
            cursor.execute(self.sql, self.parameters)
            if not (rows := [list(it) for it in cursor.fetchall()]):
                return []
            kinds = [it.type_code for it in cursor.description]
        # Django's connection leaves JSON as text.
        for place in (place for place, kind in enumerate(kinds) if kind in (_JSON, _JSON_ARRAY)):
            for row in rows:
                row[place] = _decoded(row[place])
        return list(rows)


def _decoded(value: str | list[Any] | None) -> Any:
    return [_decoded(it) for it in value] if isinstance(value, list) else value and json.loads(value)


_statements: Recent[tuple[_Statement, type[Model]]] = Recent(MOST_STATEMENTS)


def _key(value: object) -> Hashable:
    return (value.pk, value.campaign_id, value.user_id, value.role) if isinstance(value, Member) else value


def _answer(
    name: object,
    arguments: Sequence[object],
    named: dict[str, object],
    build: Callable[[], QuerySet[Any, Any]],
) -> tuple[list[Sequence[Any]], type[Model]]:
    first: list[list[Sequence[Any]]] = []

    def make() -> tuple[_Statement, type[Model]]:
        rows = build()
        statement = _Statement(rows.prefetch_related(None))
        first.append(statement.first)
        del statement.first
        return statement, rows.model

    key = (name, *map(_key, arguments), *((word, _key(value)) for word, value in named.items()))
    statement, model = _statements.get_or_make(key, make)
    return first[0] if first else statement.run(), model


def compiled_values(
    build: Callable[Arguments, QuerySet[Any, Any]],
) -> Callable[Arguments, list[Sequence[Any]]]:
    """For a plain `values_list`."""

    @wraps(build)
    def read(*arguments: Arguments.args, **named: Arguments.kwargs) -> list[Sequence[Any]]:
        return _answer(build, arguments, named, lambda: build(*arguments, **named))[0]

    return read


class _Table(NamedTuple):
    path: str
    model: type[Model]
    names: list[str]


def _tables(
    model: type[Model],
    joined: Collection[str],
    unread: Collection[str],
    only: Collection[str],
    path: str = "",
) -> Iterator[_Table]:
    """Each after the one that points at it."""
    prefix, fields = path and f"{path}__", fields_of(model)
    read = [it for it in fields if prefix + it.name not in unread and (path or not only or it.name in only)]
    yield _Table(path, model, [it.attname for it in read])
    for it in read:
        if prefix + it.name in joined and isinstance(it.related_model, type):
            yield from _tables(it.related_model, joined, unread, only, prefix + it.name)


def _instance(tables: list[_Table], annotations: Sequence[str], values: Sequence[Any]) -> Any:
    made: dict[str, Model] = {}
    start = 0
    for path, model, names in tables:
        own, start = values[start : start + len(names)], start + len(names)
        if own[names.index("id")] is not None:
            made[path] = model.from_db(connection.alias, names, own)
            if path:
                parent, _, name = path.rpartition("__")
                setattr(made[parent], name, made[path])
    vars(made[""]).update(zip(annotations, values[start:], strict=False))
    return made[""]


def compiled(
    *joined: str, unread: Collection[str] = (), only: Collection[str] = (), annotations: Sequence[str] = ()
) -> Callable[[Callable[Arguments, QuerySet[Row]]], Callable[Arguments, list[Row]]]:
    """`joined` names every foreign key to follow, step by step. `only` is of the model's own columns."""

    @cache
    def tables(model: type[Model]) -> list[_Table]:
        return list(_tables(model, joined, unread, only and ("id", *only)))

    def as_values(rows: QuerySet[Row]) -> QuerySet[Any, Any]:
        names = (f"{it.path}__{name}" if it.path else name for it in tables(rows.model) for name in it.names)
        return rows.values_list(*names, *annotations)

    def decorate(build: Callable[Arguments, QuerySet[Row]]) -> Callable[Arguments, list[Row]]:
        @wraps(build)
        def read(*arguments: Arguments.args, **named: Arguments.kwargs) -> list[Row]:
            found, model = _answer(read, arguments, named, lambda: as_values(build(*arguments, **named)))
            return [_instance(tables(model), annotations, it) for it in found]

        return read

    return decorate


def grouped(rows: Iterable[Row], column: str) -> defaultdict[int, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[getattr(row, column)].append(row)
    return found
