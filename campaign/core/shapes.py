"""A column's type and limits, as msgspec checks them in a file."""

from datetime import date, datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from msgspec import Meta

from campaign.core import db
from campaign.core.fields import NAME_LENGTH, TEXT_LENGTH
from campaign.core.models import fields_of


def within(allowed: range) -> Meta:
    return Meta(ge=allowed[0], le=allowed[-1])


Id = Annotated[int, within(range(1, 2**53))]
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]


def rows(shape: Any, most: int) -> Any:
    return Annotated[list[shape], Meta(max_length=most)]


def is_optional(field: Any) -> bool:
    empty = field.null or field.many_to_many or (field.blank and field.get_default() is not None)
    return bool(empty or field.has_default() or field.has_db_default())


def plain_fields(model: type[models.Model]) -> list[Any]:
    return [it for it in fields_of(model) if not (it.primary_key or it.is_relation)]


def of_model(model: type[models.Model]) -> Any:
    """For a row that stands inside another, and so has no id and no links."""
    keys = {
        it.name: NotRequired[of_field(it)] if is_optional(it) else of_field(it) for it in plain_fields(model)
    }
    return TypedDict(model.__name__, keys)  # type: ignore[operator]


def of_columns(model: type[models.Model], *names: str) -> dict[str, Any]:
    return {name: of_field(model._meta.get_field(name)) for name in names}


def of_field(field: Any) -> Any:
    shape = _of_value(field)
    return shape | None if field.null else shape


def _of_value(field: Any) -> Any:
    match field:
        case models.ManyToManyField():
            return list[Id]
        case models.ForeignKey():
            return Id
        case db.WordsField():
            return list[Literal[*map(str, field.words)]]  # type: ignore[misc]
        case ArrayField():
            return list[of_field(field.base_field)]  # type: ignore[misc]
        case models.CharField() if field.choices:
            return Literal[*(key for key, _label in field.choices), *[""] * field.blank]
        case models.CharField() | models.TextField():
            return Annotated[
                str, Meta(min_length=int(not field.blank), max_length=field.max_length or TEXT_LENGTH)
            ]
        case models.IntegerField():
            low = max(it.limit_value for it in field.validators if isinstance(it, MinValueValidator))
            high = min(it.limit_value for it in field.validators if isinstance(it, MaxValueValidator))
            return Annotated[int, Meta(ge=low, le=high)]
        case models.BooleanField():
            return bool
        case models.DateTimeField():
            return Annotated[datetime, Meta(tz=True)]
        case models.DateField():
            return date
    raise TypeError(f"Give {field} its shape, in its app's content.py.")
