"""What is wrong with a file, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.core.text import isolate, listed

MOST_LISTED = 20


@dataclass(frozen=True)
class Problem:
    """`row` is numbered as a spreadsheet shows it, and `column` is named as the file names it."""

    message: str
    row: int | None = None
    column: str = ""
    value: str = ""

    def __str__(self) -> str:
        facts = {"row": self.row, "column": isolate(self.column), "message": self.message}
        if self.row is None:
            return self.message
        if self.column:
            return _("Row %(row)s, column “%(column)s”: %(message)s") % facts
        return _("Row %(row)s: %(message)s") % facts


class Unreadable(Exception):
    """The file as a whole cannot be read. The message says why."""


def some(names: Sequence[object]) -> str:
    """A list that stays short in a message: “2, 3 and 7”."""
    *first, last = names
    if len(first) >= MOST_LISTED:
        first, last = first[:MOST_LISTED], _("%(count)s more") % {"count": len(names) - MOST_LISTED}
    if not first:
        return isolate(last)
    return _("%(first)s and %(last)s") % {"first": listed(first), "last": isolate(last)}
