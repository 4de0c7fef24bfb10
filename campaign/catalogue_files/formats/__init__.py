"""Files as grids of text. The content says what kind of file it is, since its name may not."""

from django.utils.translation import gettext as _

from campaign.catalogue_files.formats import delimited, workbooks
from campaign.catalogue_files.formats.grid import MAX_BYTES, Grid, not_a_table, too_large
from campaign.catalogue_files.problems import Unreadable
from campaign.core.files import UNICODE, encoding_of

_ZIP = b"PK\x03\x04"
# Excel before 2007, and any workbook with a password.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def open_file(content: bytes) -> list[Grid] | str:
    """The sheets of a workbook, or the text of any other file."""
    if len(content) > MAX_BYTES:
        raise too_large()
    if content.startswith(_ZIP):
        return workbooks.sheets(content)
    if content.startswith(_OLD_OFFICE):
        raise Unreadable(
            _("This workbook is in Excel's old format, or has a password. Save it as XLSX, with no password.")
        )
    if not (encoding := encoding_of(content, (*UNICODE, "cp1255", "cp1252"))):
        raise not_a_table()
    try:
        return delimited.without_markdown(content.decode(encoding))
    except UnicodeError as error:
        raise not_a_table() from error
