"""What characters and creatures both hold as JSON: skills, free fields and counters."""

from typing import Annotated, Any, NotRequired, TypedDict

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaign.core import shapes
from campaign.core.fields import TERM_LENGTH, NameField, NumberField
from campaign.core.forms import Form, RowsField
from campaign.core.models import json_rows, json_values, json_within
from campaign.core.text import fold
from rules import limits

COUNTER = range(-99_999_999, 100_000_000)
MAX_FREE_ROWS = 50
FREE_VALUE_LENGTH = 500

Counted = Annotated[int, shapes.within(COUNTER)]
Skill = Annotated[str, Meta(min_length=1, max_length=TERM_LENGTH)]


class FreeField(TypedDict):
    name: shapes.Name
    value: Annotated[str, Meta(max_length=FREE_VALUE_LENGTH)]


class Counter(TypedDict):
    name: shapes.Name
    value: Counted
    maximum: NotRequired[Counted | None]


SHAPES = {
    "skills": dict[Skill, Annotated[int, shapes.within(limits.RANK)]],
    "free_fields": shapes.rows(FreeField, MAX_FREE_ROWS),
    "counters": shapes.rows(Counter, MAX_FREE_ROWS),
}


_NAMED = '@.name.type() == "string"'


def fields_constraint() -> models.CheckConstraint:
    return json_rows("free_fields", MAX_FREE_ROWS, _NAMED)


def constraints() -> list[models.CheckConstraint]:
    return [
        json_values("skills", json_within("@", limits.RANK)),
        fields_constraint(),
        json_rows("counters", MAX_FREE_ROWS, f"{_NAMED} && {json_within('@.value', COUNTER)}"),
    ]


def require_distinct_counters(values: dict[str, Any]) -> None:
    names = [fold(counter["name"]) for counter in values.get("counters", ())]
    if len(set(names)) < len(names):
        raise ValidationError({"counters": _("Two counters have the same name.")})


def counter_text(row: dict[str, Any]) -> str:
    """“34” when it is full, “3/20” when it is not, and “3/” with no maximum."""
    most = row.get("maximum")
    return str(row["value"]) if most == row["value"] else f"{row['value']}/{'' if most is None else most}"


def led_by(names: list[str], rows: list[dict[str, Any]], **blank: Any) -> list[dict[str, Any]]:
    """The rows with these names first. One that is missing is `blank`, while there is room for it."""
    rest, first = list(rows), list[dict[str, Any]]()
    for name in {fold(it): it for it in names}.values():
        if found := next((it for it in rest if fold(it["name"]) == fold(name)), None):
            first.append(rest.pop(rest.index(found)))
        elif len(first) + len(rest) < MAX_FREE_ROWS:
            first.append({"name": name, **blank})
    return first + rest


class FreeFieldForm(Form):
    name = NameField(label=_("Name"))
    value = NameField(label=_("Value"), required=False, max_length=FREE_VALUE_LENGTH)


class CounterForm(Form):
    name = NameField(label=_("Name"))
    value = NumberField(COUNTER, label=_("Value"), required=False)
    maximum = NumberField(COUNTER, label=_("Out of"), required=False, blank=None)


class FreeRowsForm(Form):
    free_fields = RowsField(FreeFieldForm, limit=MAX_FREE_ROWS, key=["name"], label=_("Free fields"))
    counters = RowsField(CounterForm, limit=MAX_FREE_ROWS, key=["name"], label=_("Counters"))
