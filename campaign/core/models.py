"""Database constraints that no single field of `db.py` gives, a model's fields, and saving a few of them."""

from functools import cache
from typing import Any

from django.db import models


def _check(field: str, condition: models.Q) -> models.CheckConstraint:
    return models.CheckConstraint(condition=condition, name=f"%(app_label)s_%(class)s_{field}")


def filled(field: str) -> models.CheckConstraint:
    return _check(field, ~models.Q(**{field: ""}))


def json_within(path: str, allowed: range) -> str:
    """A test for `json_rows` and `json_values`, in Postgres's path language, where `@` is the one tested."""
    return f'{path}.type() == "number" && {path} >= {allowed[0]} && {path} <= {allowed[-1]}'


def json_rows(field: str, most: int, each: str) -> models.CheckConstraint:
    return _json(field, f'$.type() == "array" && $.size() <= {most} && !exists($[*] ? (!({each})))')


def json_values(field: str, each: str) -> models.CheckConstraint:
    return _json(field, f'$.type() == "object" && !exists($.* ? (!({each})))')


def _json(field: str, test: str) -> models.CheckConstraint:
    passes = models.Func(
        field, models.Value(test), function="jsonb_path_match", output_field=models.BooleanField()
    )
    return _check(field, models.Q(passes))


@cache
def fields_of(model: type[models.Model], *, many_to_many: bool = False) -> "list[models.Field[Any, Any]]":
    """Its columns, and if asked its many-to-many fields; never the relations that point at it."""
    own = (it for it in model._meta.get_fields() if isinstance(it, models.Field))
    return [it for it in own if many_to_many or not it.many_to_many]


def update(row: models.Model, changes: dict[str, object]) -> None:
    """Writes these columns alone, so that a change to any other one stands."""
    for field, value in changes.items():
        setattr(row, field, value)
    row.save(update_fields=list(changes))
