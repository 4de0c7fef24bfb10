"""Excel's workbooks, through openpyxl's streaming reader."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from typing import Any
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple

from campaign.catalogue_files.formats.grid import MAX_COLUMNS, Failed, Grid, Row, row_of
from campaign.core.files import MEGABYTE

LAST_ROW = 1_048_576
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
# A program that writes formulas need not work them out, and they would pass for empty cells.
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?: s="\d+")?><f>[^<]{0,500}</f>(?:<v ?/>|<v></v>)?</c>'
)
_ESCAPED = re.compile("_x(00[01][0-9A-Fa-f])_")

# They are about styles and extensions that a reader of values has no use for.
warnings.filterwarnings("ignore", module="openpyxl")


def sheets(content: bytes) -> list[Grid]:
    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    return [
        Grid(it.title, partial(_rows, it, cache(partial(_scan, reader.archive, parts[it.title]))))
        for it in reader.wb.worksheets
        if it.sheet_state == "visible"
    ]


def _scan(archive: ZipFile, part: str) -> tuple[dict[int, dict[int, int]], dict[int, list[int]]]:
    """What the streaming reader passes over, by row: how far down cells are merged, and bare formulas."""
    merged: dict[int, dict[int, int]] = {}
    uncalculated: dict[int, list[int]] = {}
    with archive.open(part) as source:
        window = b""
        while chunk := source.read(MEGABYTE):
            window = window[-1000:] + chunk
            for first, last_row in _MERGED.findall(window):
                row, column = coordinate_to_tuple(first.decode())
                merged.setdefault(row, {})[column - 1] = int(last_row)
            for cell in _UNCALCULATED.findall(window):
                row, column = coordinate_to_tuple(cell.decode())
                uncalculated.setdefault(row, []).append(column - 1)
    return merged, uncalculated


def _rows(sheet: Any, scan: Any) -> Iterator[Row]:
    merged, uncalculated = scan()
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    spanning: dict[int, tuple[int, str]] = {}
    for number, found in enumerate(sheet.iter_rows(max_row=LAST_ROW), start=1):
        if not found:
            continue
        cells = {
            place: _text(cell) for place, cell in enumerate(found[:MAX_COLUMNS]) if cell.value is not None
        }
        cells |= {place: Failed("=") for place in uncalculated.get(number, ()) if place < MAX_COLUMNS}
        if not cells:
            continue
        cells |= {place: text for place, (last, text) in spanning.items() if number <= last}
        spanning |= {
            place: (last, cells[place]) for place, last in merged.get(number, {}).items() if place in cells
        }
        if row := row_of(number, (cells.get(place, "") for place in range(max(cells) + 1))):
            yield row


def _text(cell: Any) -> str:
    match cell.value:
        case str(text) if cell.data_type == "e":
            return Failed(text)
        case str(text):
            return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
        case float(number):
            # As many digits as Excel shows.
            return f"{number:.15g}"
        case datetime() as moment:
            return moment.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell.value)
