"""An id that a form or a body sent, as the row that it names."""

from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from campaign.core.parsers import IDS, read_number

Row = TypeVar("Row", bound=Model)


def read_row(value: object, rows: QuerySet[Row]) -> Row:
    """The row with this id. A stale id and someone else's get the same answer."""
    row = rows.filter(pk=read_number(value, IDS)).first()
    if row is None:
        raise no_such_row()
    return row


def no_such_row() -> ValidationError:
    return ValidationError(_("This campaign has no such entry. It may have been deleted."), "no_such_row")
