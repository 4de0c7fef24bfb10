"""The free fields of an item or a creature. Unlike a sheet's, one may hold a long text."""

from typing import Annotated, Any, NotRequired, TypedDict

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaign.core import shapes
from campaign.core.fields import TEXT_LENGTH, TextField
from campaign.core.forms import Form
from campaign.game.free_rows import FreeFieldForm

# Of all of one entry's values together.
TOTAL_LENGTH = 50_000
# A longer value is a paragraph: it stands by itself on a card, and no list shows it or filters by it.
SHORT = 60
FOR_PLAYERS = "for_players"

Rows = list[dict[str, Any]]


class EntryField(TypedDict):
    name: shapes.Name
    value: Annotated[str, Meta(max_length=TEXT_LENGTH)]


class ItemField(EntryField):
    for_players: NotRequired[bool]


def too_long(rows: Rows) -> bool:
    return sum(len(row["value"]) for row in rows) > TOTAL_LENGTH


def wrong_key(values: dict[str, Any]) -> str | None:
    return "free_fields" if too_long(values.get("free_fields", [])) else None


def checked(rows: Rows) -> Rows:
    """As they are stored: only a field that players see says whether they do."""
    if too_long(rows):
        message = _("An entry's free fields can hold %(limit)s characters in all.")
        raise ValidationError(message % {"limit": f"{TOTAL_LENGTH:,}"})
    return [{key: it for key, it in row.items() if it or key != FOR_PLAYERS} for row in rows]


def is_short(row: dict[str, Any]) -> bool:
    return len(row["value"]) <= SHORT and "\n" not in row["value"]


class EntryFieldForm(FreeFieldForm):
    value = TextField(label=_("Value"), rows=1)


def clean_in(form: Form) -> None:
    try:
        checked(form.cleaned_data["free_fields"])
    except ValidationError as error:
        raise ValidationError({"free_fields": error.messages}) from error
