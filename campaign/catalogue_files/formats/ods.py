"""OpenDocument spreadsheets.

The libraries for them build a sheet whole, and a few bytes can repeat a cell a billion times.
"""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from campaign.catalogue_files.formats.grid import MAX_COLUMNS, MAX_ROWS, Failed, Grid, Row, row_of

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
# More than a table and its titles can have, so that a sheet cut here is still refused as too long.
_ROWS_KEPT = 2 * MAX_ROWS


def sheets(archive: zipfile.ZipFile) -> list[Grid]:
    grids: list[Grid] = []
    hidden_styles = set()
    sheet = _Sheet()
    with archive.open("content.xml") as source:
        for _event, element in iterparse(source):
            if element.tag == f"{_TABLE}table-row":
                sheet.add(element)
                element.clear()
            elif element.tag == f"{_TABLE}table":
                if element.get(f"{_TABLE}style-name") not in hidden_styles:
                    grids.append(Grid(element.get(f"{_TABLE}name", ""), sheet.__iter__))
                sheet = _Sheet()
                element.clear()
            elif element.tag == f"{_STYLE}style" and _hides(element):
                hidden_styles.add(element.get(f"{_STYLE}name", ""))
    return grids


def _hides(style: Element) -> bool:
    return any(part.get(f"{_TABLE}display") == "false" for part in style)


class _Sheet:
    def __init__(self) -> None:
        # Each with the number of times that it stands, one under the other.
        self.runs: list[tuple[Row, int]] = []
        self.number = 1
        self.spanning: dict[int, tuple[int, str]] = {}

    def __iter__(self) -> Iterator[Row]:
        for row, times in self.runs:
            yield from (replace(row, number=row.number + step) for step in range(times))

    def add(self, element: Element) -> None:
        times = _count(element, "number-rows-repeated")
        if len(self.runs) < _ROWS_KEPT and (cells := self._cells(element)):
            cells |= {place: text for place, (last, text) in self.spanning.items() if self.number <= last}
            if row := row_of(self.number, (cells.get(place, "") for place in range(max(cells) + 1))):
                self.runs.append((row, times))
        self.number += times

    def _cells(self, element: Element) -> dict[int, str]:
        cells: dict[int, str] = {}
        place = 0
        for cell in element:
            end = min(place + _count(cell, "number-columns-repeated"), MAX_COLUMNS)
            if cell.tag == f"{_TABLE}table-cell" and place < end and (text := _value(cell)):
                cells |= dict.fromkeys(range(place, end), text)
                if (down := _count(cell, "number-rows-spanned")) > 1:
                    self.spanning[place] = (self.number + down - 1, text)
            place = end
        return cells


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}{name}", 1)))


def _value(cell: Element) -> str:
    shown = "\n".join(_words(paragraph) for paragraph in cell.findall(f"{_TEXT}p"))
    match cell.get(_CALC_TYPE) or cell.get(f"{_OFFICE}value-type"):
        case "error":
            return Failed(shown or "=")
        case "float":
            return re.sub(r"\.0+$", "", cell.get(f"{_OFFICE}value", shown))
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value", shown)
    return shown


def _words(element: Element) -> str:
    if blank := _BLANKS.get(element.tag):
        return blank * min(int(element.get(f"{_TEXT}c", 1)), 100)
    return (element.text or "") + "".join(_words(part) + (part.tail or "") for part in element)
