"""Importing a catalogue: ten times the rows in about ten times the time, and in bounded memory."""

import csv
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from openpyxl import Workbook

from benchmarks.site import MANAGE, Client, Site
from benchmarks.timing import Figure

FEW, MANY = 1_000, 10_000
COLUMNS = 30
ROUNDS = 5
APPLIES = ["כל הגלגולים", "גלגולי הצלה: אש", "אתלטיקה", "כוח", "saves", "saves: acid", "dexterity"]
TIERS = ["rabble", "שגרתי", "10", "Deadly", "יריב אפי"]
TEXT = "נמצא במעמקי מערת הטחב, ואיש אינו זוכר מי הביא אותו לשם"


def _own_columns(kind: str, many: int) -> Iterator[list[str]]:
    """Every third item has two effects, and so two rows."""
    if kind == "items":
        yield ["שם", "בונוס", "חל על", "תיאור"]
        for row in range(many):
            item = row * 3 // 4
            yield [f"טבעת {item}", f"{row % 3 + 1}+", APPLIES[row % len(APPLIES)], f"{TEXT} {item}"]
    else:
        yield ["שם", "רמת כוח", "התקפה מרחוק", "תגיות", "הערות"]
        for row in range(many):
            yield [f"תולע {row}", TIERS[row % len(TIERS)], "כן" * (row % 2), "מערה, יער", f"{TEXT} {row}"]


def _rows(kind: str, many: int, columns: int) -> Iterator[list[str]]:
    """The other columns are full, of numbers and of short texts that differ from entry to entry."""
    own = _own_columns(kind, many)
    header = next(own)
    others = range(len(header), columns)
    yield [*header, *(f"נתון {place}" for place in others)]
    for row in own:
        entry = int(row[0].split()[-1])
        yield [
            *row,
            *(str(entry * place % 997) if place % 2 else f"נשיכה {entry}ק{place}" for place in others),
        ]


def catalogue_file(kind: str, extension: str, many: int, columns: int = 0) -> bytes:
    if extension == "csv":
        text = io.StringIO()
        csv.writer(text).writerows(_rows(kind, many, columns))
        return text.getvalue().encode("utf-8-sig")
    book, content = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in _rows(kind, many, columns):
        sheet.append(row)
    book.save(content)
    return content.getvalue()


def seconds_to_import(gm: Client, kind: str, content: bytes) -> float:
    """Through the API into a new campaign: the command's start-up would flatter the ratio."""
    campaign_id = gm.api("campaigns/", {"name": "Imports"})["id"]
    path = f"/api/v1/campaigns/{campaign_id}/{kind}/import/"
    start = perf_counter()
    gm.upload(path, content)
    return perf_counter() - start


def _peak_megabytes(site: Site, kind: str, content: bytes) -> float:
    """Of the whole `import_catalogue` process."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "rows")
        file.write_bytes(content)
        command = [*MANAGE, "import_catalogue", kind, str(file)]
        with subprocess.Popen(command, env=site.environment, stdout=subprocess.DEVNULL) as process:
            _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{kind} could not be imported")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def run(site: Site) -> Iterator[Figure]:
    gm = site.with_token("gm")
    for kind, extension in (("items", "xlsx"), ("creatures", "csv")):
        few, many = (catalogue_file(kind, extension, rows, COLUMNS) for rows in (FEW, MANY))
        gm.connection.close()  # the server has dropped it, if it was idle for long
        seconds_to_import(gm, kind, few)
        times = [(seconds_to_import(gm, kind, few), seconds_to_import(gm, kind, many)) for _ in range(ROUNDS)]
        short, long = map(median, zip(*times, strict=True))
        name = f"{kind.title()} from {extension.upper()}, {COLUMNS} columns"
        yield Figure(f"{name}: {FEW:,} rows", short * 1000)
        yield Figure(f"{name}: {MANY:,} rows", long / short, "times that", at_most=12)
        yield Figure(f"{name}: {MANY:,} rows, peak memory", _peak_megabytes(site, kind, many), "MB", 300)
