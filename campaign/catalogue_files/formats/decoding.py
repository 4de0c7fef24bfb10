"""Bytes into text, in the encodings that spreadsheets save."""

import codecs
import re

from django.utils.translation import gettext as _

from campaign.catalogue_files.problems import Unreadable

_MARKED = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_HEBREW_IN_UTF8 = re.compile(rb"(?:\xd7[\x90-\xaa]){2}")
# UTF-8 that was opened as Windows-1255 or Windows-1252, and then saved.
_GARBLED = re.compile("(?:[׳×][\x90-\x9f\xa0-\xaa‘’“”•–—˜™š›œžŸ₪]){3}")
# Where Windows is not set to Hebrew, Excel's plain CSV has a question mark for each Hebrew letter.
_QUESTION_MARKS = re.compile(r'(?<![^\r\n,;\t"])\?{2,}+(?: \?++)*+(?![^\r\n,;\t"])')
_BINARY = re.compile("[\0-\x08]")
_LATIN_WITH_HEBREW = re.compile("[a-z][א-ת]|[א-ת][a-z]")
_HEBREW_WORD = re.compile("(?<![A-Za-z])[א-ת]{2,}(?![A-Za-z])")


def decode(content: bytes) -> str:
    encoding = _encoding(content)
    try:
        # Old programs end a file with Ctrl-Z, or pad it.
        text = content.decode(encoding).rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        if b"\0" in content and encoding == "cp1255":
            raise not_a_table() from error
        raise _damaged(content[: error.start].decode(encoding, "replace")) from error
    if _BINARY.search(text):
        raise not_a_table()
    if garbled := _GARBLED.search(text):
        raise _damaged(text[: garbled.start()])
    if content.isascii() and not text.startswith(("{", "[")):
        # A lone “???” may well be meant.
        lost = {match[0]: match for match in _QUESTION_MARKS.finditer(text)}
        if len(lost) > 1 or " " in "".join(lost):
            raise _damaged(text[: next(iter(lost.values())).start()])
    # Read as Hebrew, the é of a Western European file is a Hebrew letter inside a Latin word.
    if encoding == "cp1255" and (mixed := _LATIN_WITH_HEBREW.search(text)) and not _HEBREW_WORD.search(text):
        raise _damaged(text[: mixed.start()])
    return text.lstrip("\ufeff")


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKED:
        if content.startswith(mark):
            return encoding
    # In UTF-16, every other byte of Latin text is 0, and of Hebrew text 5.
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        high = content[start:400:2]
        if high.count(0) + high.count(5) > len(high) * 0.7:
            return encoding
    try:
        content.decode()
    except UnicodeDecodeError:
        return "utf-8" if _HEBREW_IN_UTF8.search(content) else "cp1255"
    return "utf-8"


def _damaged(before: str) -> Unreadable:
    message = _(
        "Line %(line)s has letters that are damaged, or in an encoding that is not known. "
        "Save the original again as “CSV UTF-8” or as XLSX."
    )
    return Unreadable(message % {"line": before.count("\n") + 1})


def not_a_table() -> Unreadable:
    return Unreadable(_("This is not a file that can be read. Use CSV, TSV, XLSX, ODS or JSON."))
