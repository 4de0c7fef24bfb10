"""Entries as a file that imports back unchanged, and empty templates to start from."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import FileResponse
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from campaign.catalogue_files import cells, json_format
from campaign.catalogue_files.columns import APPLIES, BONUS, HIDDEN, NAMESAKE, Column
from campaign.catalogue_files.effect_filters import filters_text
from campaign.catalogue_files.formats.delimited import guard
from campaign.catalogue_files.formats.grid import MAX_ROWS, tidy
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.spreading import Spread
from campaign.core.files import attachment

Entries = Sequence[dict[str, Any]]
_WIDTHS = {"name": 30, APPLIES: 30, "description": 50, "description_en": 50, "notes": 50, "tags": 24}


def _columns(scope: Scope, entries: Entries) -> list[str]:
    numbered = any(NAMESAKE in entry for entry in entries)
    return [key for key in scope.columns if key != NAMESAKE or numbered]


def _rows(scope: Scope, entries: Entries, columns: list[str]) -> Iterator[list[str | int]]:
    """The header first. An item takes a row for each effect, and only the first has its other values."""
    spreads = [Spread(scope.kind, key, entries) for key in scope.wholes if key != "effects"]
    yield [
        *(scope.kind.headers[key] for key in columns),
        *(it for spread in spreads for it in spread.headers()),
    ]
    for entry in entries:
        values = entry
        for effect in entry.get("effects") or [None]:
            if effect:
                values = values | {
                    BONUS: effect["value"],
                    APPLIES: filters_text(effect),
                    HIDDEN: effect[HIDDEN],
                }
            own = [_cell(scope.kind.columns[key], values.get(key)) for key in columns]
            yield own + [cell for it in spreads for cell in it.cells(values.get(it.target))]
            values = {key: entry[key] for key in ("name", NAMESAKE) if key in entry}


def _cell(column: Column, value: Any) -> str | int:
    match value:
        case None | "":
            return ""
        case bool():
            return _("Yes") if value else ""
        case int():
            return "" if value == column.empty == 0 else value
        case list():
            return tidy(cells.tags_text(value))
    return column.words[value] if column.words else tidy(value)


def _csv(scope: Scope, entries: Entries) -> bytes:
    columns, text = _columns(scope, entries), io.StringIO()
    # With every text in quote marks, an Excel that splits at semicolons finds no formula inside one.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [guard(it) if isinstance(it, str) else it for it in row] for row in _rows(scope, entries, columns)
    )
    # Without the byte-order mark, Excel shows Hebrew as gibberish.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(scope: Scope, entries: Entries) -> bytes:
    columns, book = _columns(scope, entries), Workbook(write_only=True)
    rows = _rows(scope, entries, columns)
    headers = list(map(str, next(rows)))
    widths = [_WIDTHS.get(key, 18) for key in columns] + [18] * (len(headers) - len(columns))
    sheet = _sheet(book, str(scope.kind.label), headers, widths)
    for row in rows:
        sheet.append([_as_text(sheet, it) if isinstance(it, str) else it for it in row])
    for place, key in enumerate(columns, start=1):
        if known := scope.kind.columns[key].words:
            letter, offered = get_column_letter(place), ",".join(known.translated().values())
            cells_below = f"{letter}2:{letter}{MAX_ROWS + 1}"
            sheet.data_validations.append(DataValidation("list", f'"{offered}"', sqref=cells_below))
    if not entries:
        guide = _sheet(book, _("Help"), [_("Column"), _("What to write")], [22, 100])
        for column in (scope.kind.columns[key] for key in columns):
            if column.hint:
                guide.append([str(column.label), str(column.hint)])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _sheet(book: Workbook, title: str, headers: list[str], widths: list[int]) -> Any:
    sheet = book.create_sheet(title)
    sheet.sheet_view.rightToLeft = get_language_bidi()
    sheet.freeze_panes = "A2"
    for place, width in enumerate(widths, start=1):
        sheet.column_dimensions[get_column_letter(place)].width = width
    row = [WriteOnlyCell(sheet, header) for header in headers]
    for cell in row:
        cell.font, cell.data_type = Font(bold=True), "s"
    sheet.append(row)
    return sheet


def _as_text(sheet: Any, text: str) -> Any:
    if not text.startswith(("=", "+", "-", "@", "#")):
        return text or None
    # Or it would be stored as a formula or an error, or become one when someone edits the cell.
    cell = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell


def _json(scope: Scope, entries: Entries) -> bytes:
    return json_format.write(scope.kind, entries).encode()


@dataclass(frozen=True)
class Format:
    media_type: str
    write: Callable[[Scope, Entries], bytes]


FORMATS = {
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
    "csv": Format("text/csv; charset=utf-8", _csv),
    "json": Format("application/json", _json),
}


def export(scope: Scope, extension: str, *, template: bool = False) -> bytes:
    entries = [] if template else [values for _pk, _key, values in scope.entries()]
    return FORMATS[extension].write(scope, entries)


def download(scope: Scope, extension: str, *, template: bool = False) -> FileResponse:
    owner = _("Template") if template else scope.gm.campaign if scope.gm else scope.catalogue or _("Melestra")
    content = io.BytesIO(export(scope, extension, template=template))
    return attachment(content, [owner, scope.kind.label], extension, FORMATS[extension].media_type)
