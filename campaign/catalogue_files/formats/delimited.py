"""CSV, TSV and pasted rows."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from campaign.catalogue_files.formats.grid import MARKS, MAX_COLUMNS, Grid, Row, row_of
from campaign.catalogue_files.problems import Problem, Unreadable

_DELIMITERS = "\t,;|"
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n|[\r\n]|\Z)', re.IGNORECASE)
_MARKS_BEFORE_QUOTE = re.compile(f'(?<![^{_DELIMITERS}\r\n])[{MARKS}\xa0]++(?=")')
_SPACES_AFTER_QUOTE = re.compile(f'"[ \xa0{MARKS}]++(?=[{_DELIMITERS}\n]|$)')
# What stands around a table that was copied from a chat or from Markdown.
_MARKDOWN = re.compile(r"\A```\w*+(?=\r?\n)|^```\s*+\Z|^\|(?: ?:?-{3,}+:? ?\|)++(?=\r?$)", re.MULTILINE)
_FORMULA = re.compile(r"'*[=+\-@]")


def guard(text: str) -> str:
    """A spreadsheet runs a cell that begins as a formula does, unless an apostrophe comes first."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def without_markdown(text: str) -> str:
    return _MARKDOWN.sub("", text) if text.startswith(("```", "|")) else text


def splittings(text: str) -> list[Grid]:
    """The text under each delimiter that it may have. The header will show which is right."""
    text = _MARKS_BEFORE_QUOTE.sub("", text).replace("\r\r\n", "\n")
    if declared := _DECLARED.match(text):
        # Excel hides this line, so it has no row number.
        return [Grid("", partial(_rows, text[declared.end() :], declared[1]))]
    return [Grid("", partial(_rows, text, it)) for it in [it for it in _DELIMITERS if it in text] or ","]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    source, number, start = io.StringIO(f"{text}\n", newline=None), 1, 0
    text = source.getvalue()
    try:
        for cells in read(source):
            if "\n" in "".join(cells):
                # Again strictly, or a quote mark that is never closed would swallow the rows after it.
                next(read([_SPACES_AFTER_QUOTE.sub('"', text[start : source.tell()])], strict=True))
            if any(cells) and (row := row_of(number, map(_unguard, cells[: MAX_COLUMNS + 1]), len(cells))):
                yield row
            number, start = number + 1, source.tell()
    except csv.Error as error:
        message = _("A cell opens with a quote mark that is never closed, or is far too long.")
        raise Unreadable(str(Problem(message, number))) from error
