"""Opens a file as a picture, or says why not. Nothing is decoded."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageFile

from campaign.core.files import MEGABYTE

MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 60
# Pillow's readers of these hold up to four copies of the pixels, and cannot decode at a smaller size.
COSTLY_FORMATS, MAX_COSTLY_MEGAPIXELS = ("WEBP", "AVIF"), 12.6
# Each row of pixels takes memory of its own, however short it is.
MAX_SIDE = 65_500
# Pillow knows many more, some of which start other programs. JPEG takes in MPO.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_SIGNATURES = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftypavi[fs]", re.DOTALL)
_HEIC = re.compile(rb"....ftyp(he[iv][cxms]|m[is]f1)", re.DOTALL)
# Pillow's readers raise all of these for a broken file.
_BROKEN = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, IndexError, struct.error)

# `opened` has the limit, and names the size. Pillow's own would warn or raise before it.
Image.MAX_IMAGE_PIXELS = None


def too_heavy() -> str:
    return _("The file is larger than %(limit)s MB. Save a smaller copy.") % {"limit": MAX_MEGABYTES}


def _damaged() -> ValidationError:
    return ValidationError(_("The picture is damaged, or was cut short."), "damaged")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except _BROKEN as error:
        raise _damaged() from error


def opened(file: IO[bytes]) -> ImageFile.ImageFile:
    """By its content, whatever its name or type says."""
    if not (length := file.seek(0, SEEK_END)):
        raise ValidationError(_("The file is empty."), "empty")
    if length > MAX_MEGABYTES * MEGABYTE:
        raise ValidationError(too_heavy(), "too_large")
    file.seek(0)
    head = file.read(4096)
    try:
        image = Image.open(file, formats=FORMATS)
    except _BROKEN as error:
        raise _unread(head) from error
    pixels, size = image.width * image.height, {"width": f"{image.width:,}", "height": f"{image.height:,}"}
    if pixels > MAX_MEGAPIXELS * 1_000_000:
        message = _("The picture has %(width)s by %(height)s pixels. The limit is %(limit)s megapixels.")
        raise ValidationError(message % (size | {"limit": MAX_MEGAPIXELS}), "too_large")
    if image.format in COSTLY_FORMATS and pixels > MAX_COSTLY_MEGAPIXELS * 1_000_000:
        message = _(
            "The picture has %(width)s by %(height)s pixels. For WebP and AVIF the limit is %(limit)s "
            "megapixels. Save it as a JPEG or a PNG."
        )
        raise ValidationError(message % (size | {"limit": MAX_COSTLY_MEGAPIXELS}), "too_large")
    if max(image.size) > MAX_SIDE:
        message = _("A picture's side can have at most %(limit)s pixels.")
        raise ValidationError(message % {"limit": f"{MAX_SIDE:,}"}, "too_large")
    if image.format in ("JPEG", "MPO") and not _has_its_end(file):
        raise _damaged()
    if image.format != "PNG":
        return image
    # Its checksums show damage with no decoding, but use the image up.
    with refusing_damage():
        image.verify()
        return Image.open(file, formats=FORMATS)


def _has_its_end(jpeg: IO[bytes]) -> bool:
    """Opening it has read up to the pixels. A phone may put a video or a depth map after their end."""
    return b"\xff\xd9" in jpeg.read()


def _unread(head: bytes) -> ValidationError:
    if _SIGNATURES.match(head):
        return _damaged()
    if _HEIC.match(head):
        message = _("This is a HEIC photo, which the site cannot read. Export or share it as a JPEG.")
    elif b"<svg" in head.replace(b"\0", b"").lower():
        message = _("This is an SVG drawing, which can hold scripts. Export it as a PNG.")
    elif head.startswith(b"%PDF"):
        message = _("This is a PDF document. Export the page as a PNG, or take a screenshot of it.")
    else:
        message = _("This is not a picture that the site can read. Use JPEG, PNG, WebP, GIF, AVIF or BMP.")
    return ValidationError(message, "not_a_picture")
