"""Database constraints built from the rules' own limits and words."""

from collections.abc import Iterable

from django.db import models


def within(field: str, allowed: range) -> models.CheckConstraint:
    condition = models.Q(**{f"{field}__range": (allowed[0], allowed[-1])})
    return models.CheckConstraint(condition=condition, name=f"%(app_label)s_%(class)s_{field}")


def one_of(field: str, keys: Iterable[str]) -> models.CheckConstraint:
    condition = models.Q(**{f"{field}__in": [str(key) for key in keys]})
    return models.CheckConstraint(condition=condition, name=f"%(app_label)s_%(class)s_{field}")


def update(row: models.Model, changes: dict[str, object]) -> None:
    """Writes these columns alone, so that a change to any other one stands."""
    for field, value in changes.items():
        setattr(row, field, value)
    row.save(update_fields=list(changes))
