"""A file of any size, as rows that each have their shape. Only one batch of them is in memory at a time."""

import codecs
import mmap
import re
from collections.abc import Iterator
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.campaign_files import shapes
from campaign.campaigns.content import Section, Values
from campaign.core.files import MEGABYTE, UNICODE, encoding_of
from campaign.core.shapes import Id
from campaign.core.text import number, quote

# These two bound the memory that an upload takes.
MAX_ROWS = 3_000_000
MAX_ROW_MEGABYTES = 50
BATCH = 1000


class _Head(msgspec.Struct):
    format: msgspec.Raw = msgspec.Raw()
    version: msgspec.Raw = msgspec.Raw()


def damaged(where: str) -> ValidationError:
    message = _("The file is damaged: %(where)s is missing or wrong. Nothing was imported.")
    return ValidationError(message % {"where": number(where)}, "damaged")


def _past_limits() -> ValidationError:
    message = _(
        "The file has more than %(rows)s rows, or a row of over %(size)s MB. "
        "The site's host can import it from the command line."
    )
    return ValidationError(message % {"rows": f"{MAX_ROWS:,}", "size": MAX_ROW_MEGABYTES}, "too_large")


def checked(value: Any, shape: Any, where: str) -> Any:
    """With the rules' words as text, which is how columns hold them."""
    try:
        parsed = (
            msgspec.json.decode(value, type=shape)
            if isinstance(value, msgspec.Raw)
            else msgspec.convert(value, shape)
        )
        return msgspec.to_builtins(parsed, builtin_types=[bytes, datetime])
    except (msgspec.DecodeError, RecursionError) as error:
        raise _refusal(error, where) from error


def _refusal(error: Exception, inside: str) -> ValidationError:
    """Takes only the place from the library's words, which are English."""
    if unknown := re.match(r"Object contains unknown field `(.*?)`", str(error), re.DOTALL):
        message = _(
            "The file has “%(key)s”, which this site does not know. "
            "If it is from a newer version of Melestra, upgrade the site first."
        )
        return ValidationError(message % {"key": quote(unknown[1])}, "newer")
    path, key = (
        re.search(it, str(error)) for it in (r"`\$([^`]*)`$", r"^Object missing required field `(\w+)`")
    )
    return damaged(f"{inside}{path[1] if path else ''}{f'.{key[1]}' if key else ''}".removeprefix("."))


class CampaignFile:
    def __init__(self, source: IO[bytes], *, limited: bool) -> None:
        self.limited, self.counted = limited, 0
        text = _in_utf8(source)
        try:
            _require_known_version(text)
            self.parts = msgspec.json.decode(text, type=shapes.document())
        except msgspec.ValidationError as error:
            raise _refusal(error, "") from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise _not_json(text, str(error)) from error

    @property
    def is_of_first_release(self) -> bool:
        """Every later one writes this section, if only empty."""
        return self.parts.ties is shapes.MISSING

    def count_row(self) -> None:
        self.counted += 1
        if self.limited and self.counted > MAX_ROWS:
            raise _past_limits()

    def numbers(self, section: Section) -> list[int]:
        """Each row's id, or 0. Ask before `batches`: it stops at the row that passes the limit."""
        count_row = self.count_row

        class Numbered(msgspec.Struct, gc=False):
            id: Id = 0

            def __post_init__(self) -> None:
                count_row()

        try:
            return [
                row.id for row in msgspec.json.decode(getattr(self.parts, section.name), type=list[Numbered])
            ]
        except msgspec.DecodeError as error:
            raise _refusal(error, section.name) from error

    def _row(self, section: Section, raw: msgspec.Raw, where: str) -> Values:
        if self.limited and len(raw) > MAX_ROW_MEGABYTES * MEGABYTE:
            raise _past_limits()
        return dict(checked(raw, shapes.row(section), where))

    def settings(self) -> Values:
        return self._row(shapes.CAMPAIGN, self.parts.campaign, shapes.CAMPAIGN.name)

    def batches(self, section: Section) -> Iterator[dict[str, Values]]:
        """Rows by their place in the file."""
        batch: dict[str, Values] = {}
        size = 0
        for place, raw in enumerate(
            msgspec.json.decode(getattr(self.parts, section.name), type=list[msgspec.Raw])
        ):
            where = f"{section.name}[{place}]"
            batch[where] = self._row(section, raw, where)
            size += len(raw)
            if len(batch) == BATCH or size > MEGABYTE:
                yield batch
                batch, size = {}, 0
        yield batch


def _in_utf8(source: IO[bytes]) -> mmap.mmap:
    """Notepad and PowerShell add a mark to the file, or save it as UTF-16."""
    chunk = source.read(MEGABYTE)
    if not chunk or not (encoding := encoding_of(chunk, UNICODE)):
        raise _not_json(chunk)
    decoder = codecs.getincrementaldecoder(encoding)()
    with TemporaryFile() as copy:
        while chunk:
            try:
                copy.write(decoder.decode(chunk).encode())
            except UnicodeError as error:
                raise ValidationError(_("The file is not in UTF-8."), "damaged") from error
            chunk = source.read(MEGABYTE)
        copy.write(b"\n")  # An empty file cannot be mapped.
        copy.flush()
        return mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ)


def _not_json(text: bytes | mmap.mmap, error: str = "") -> ValidationError:
    if shapes.FORMAT.encode() not in text[:MEGABYTE] and not text[:MEGABYTE].lstrip().startswith(b"{"):
        return _not_a_campaign()
    if (byte := re.search(r"\(byte (\d+)\)", error)) and (end := int(byte[1])) < len(text) - 1:
        lines = sum(text[at : min(at + MEGABYTE, end)].count(b"\n") for at in range(0, end, MEGABYTE))
        message = _("The file is damaged at line %(line)s. Nothing was imported.")
        return ValidationError(message % {"line": lines + 1}, "damaged")
    return ValidationError(_("The file is damaged, or was cut short. Nothing was imported."), "damaged")


def _not_a_campaign() -> ValidationError:
    message = _("This is not an exported campaign. A GM makes one on the campaign's Settings page.")
    return ValidationError(message, "not_a_campaign")


def _require_known_version(text: mmap.mmap) -> None:
    try:
        head = msgspec.json.decode(text, type=_Head)
    except msgspec.ValidationError as error:
        raise _not_a_campaign() from error
    if head.format != msgspec.Raw(f'"{shapes.FORMAT}"'):
        raise _not_a_campaign()
    if (version := checked(head.version, Id, "version")) > shapes.VERSION:
        message = _(
            "The file is from a newer version of Melestra: it has format %(theirs)s, and this site reads "
            "up to %(ours)s. Upgrade the site first."
        )
        raise ValidationError(message % {"theirs": version, "ours": shapes.VERSION}, "newer")
