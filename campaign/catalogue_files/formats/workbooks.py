"""XLSX and ODS. Both are streamed: one stray cell far down a sheet must not cost a grid that large."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.utils.translation import gettext as _

from campaign.catalogue_files.formats import ods, xlsx
from campaign.catalogue_files.formats.grid import MAX_UNPACKED, Grid, Row, not_a_table
from campaign.catalogue_files.problems import Unreadable
from campaign.core.files import MEGABYTE

MAX_SHEETS = 50


def sheets(content: bytes) -> list[Grid]:
    with _refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(content))
        # zipfile never unpacks more than the size that the archive declares.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            message = _("The workbook unpacks to more than %(limit)s MB, which is the limit. Split it.")
            raise Unreadable(message % {"limit": MAX_UNPACKED // MEGABYTE})
        if "content.xml" in archive.namelist():
            grids = ods.sheets(archive)
        elif any(name.startswith("xl/") for name in archive.namelist()):
            _refuse_strict(archive)
            grids = xlsx.sheets(content)
        else:
            raise not_a_table()
    if len(grids) > MAX_SHEETS:
        message = _("The workbook has more than %(limit)s sheets, which is the limit. Split it.")
        raise Unreadable(message % {"limit": MAX_SHEETS})
    return [Grid(grid.name, partial(_guarded, grid.rows)) for grid in grids]


def _refuse_strict(archive: zipfile.ZipFile) -> None:
    """openpyxl finds no sheet in Excel's “Strict Open XML”, and says nothing."""
    for name in {"xl/workbook.xml"} & set(archive.namelist()):
        with archive.open(name) as part:
            if b"purl.oclc.org/ooxml/spreadsheetml" in part.read(4096):
                raise Unreadable(_("This workbook is in Strict Open XML. Save it as an ordinary XLSX."))


def _guarded(rows: Callable[[], Iterator[Row]]) -> Iterator[Row]:
    with _refusing_damage():
        yield from rows()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    # The zip, XML and workbook libraries between them raise almost anything at a damaged file.
    except Exception as error:
        raise Unreadable(_("The workbook is damaged. Open it in a spreadsheet and save it again.")) from error
