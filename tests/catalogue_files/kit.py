"""The example files, their right results, and ways to write files of our own."""

import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

from campaign.catalogue_files.parsing import Choices, parse_file
from campaign.core.text import plain

FILES = Path(__file__).parents[1] / "examples" / "catalogues"


def example(name):
    return (FILES / name).read_bytes()


def effect(value, hidden=False, **filters):
    return {
        "value": value,
        "rolls": [],
        "attributes": [],
        "skills": [],
        "tags": [],
        "hidden": hidden,
    } | filters


FIVE_ITEMS = [
    ("קמע רגל ארנבת", 1, [effect(1)]),
    ("מחרוזת מוכספת", 0, [effect(2, rolls=["save"])]),
    ("טבעת עמידות לאש", 0, [effect(2, rolls=["save"], tags=["fire"])]),
    ("טבעת האתלט", 0, [effect(2, skills=["athletics"])]),
    ('כפפות השה"ם', 0, [effect(2, attributes=["strength"]), effect(-1, attributes=["dexterity"])]),
]
FIVE_CREATURES = [
    ("Cave rat", "rabble", False),
    ("Goblin archer", "routine", True),
    ("תולע טחב", "challenging", True),
    ("Stone priest", "deadly", False),
    ("Old dragon", "epic", True),
]


def gist(entries):
    keys = ("name", "armour", "effects") if "armour" in entries[0] else ("name", "tier", "ranged")
    return [tuple(entry[key] for key in keys) for entry in entries]


def reading_of(kind, content, **choices):
    return parse_file(kind, content.encode() if isinstance(content, str) else content, Choices(**choices))


def entries(kind, content, **choices):
    reading = reading_of(kind, content, **choices)
    assert not reading.problems
    return reading.entries()


def faults(kind, content, **choices):
    reading = reading_of(kind, content, **choices)
    assert not reading.drafts
    return [plain(str(problem)) for problem in reading.problems]


def xlsx(change=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def ods(rows):
    """`rows` is the XML inside one table."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="One">{rows}</table:table>'
    return zipped({"content.xml": f"<office:document-content {spaces}>{table}</office:document-content>"})


def ods_row(*cells, times=1, across=1):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{across}"><text:p>{{}}</text:p></table:table-cell>'
    )
    inside = "".join(map(cell.format, cells))
    return f'<table:table-row table:number-rows-repeated="{times}">{inside}</table:table-row>'
