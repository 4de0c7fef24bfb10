"""What every kind of file is read into, and how large it may be."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.catalogue_files.problems import Unreadable
from campaign.core.files import MEGABYTE

MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED = 100 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 200

MARKS = "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_EDGES = f" \t\n\xa0\u2007\u2009\u202f\u3000{MARKS}"
_BREAKS = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Neither Postgres nor a workbook can hold these.
_UNSTORABLE = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Failed(str):
    """A cell whose formula gave an error, or was never worked out."""


class _Absent(str):
    pass


# The cell of a key that a JSON entry lacks. Unlike an empty one, it clears nothing.
ABSENT = _Absent()


@dataclass(frozen=True, slots=True)
class Row:
    """Never empty, and with no empty cells at its end. `width` counts those too, where the file says."""

    number: int
    cells: list[str]
    width: int = MAX_COLUMNS

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """A sheet, or one way of splitting a text into cells. Its rows are read only when asked for."""

    name: str
    rows: Callable[[], Iterator[Row]]


def tidy(text: str) -> str:
    if isinstance(text, Failed):
        return text
    if not text.isprintable():
        text = _UNSTORABLE.sub("", _BREAKS.sub("\n", text))
    return unicodedata.normalize("NFC", text.strip(_EDGES))


def row_of(number: int, cells: Iterable[str], width: int = MAX_COLUMNS) -> Row | None:
    kept = [cell and tidy(cell) for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return Row(number, kept, width) if kept else None


def too_large() -> Unreadable:
    message = _("The file is larger than %(limit)s MB, which is the limit. Split it.")
    return Unreadable(message % {"limit": MAX_BYTES // MEGABYTE})


def too_long() -> Unreadable:
    message = _("The file has more than %(limit)s rows, which is the limit. Split it.")
    return Unreadable(message % {"limit": f"{MAX_ROWS:,}"})


def not_a_table() -> Unreadable:
    return Unreadable(_("This is not a file that can be read. Use CSV, TSV, XLSX, ODS or JSON."))
