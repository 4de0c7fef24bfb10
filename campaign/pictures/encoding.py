"""Draws a picture anew in each size: upright, in sRGB, and with nothing but its pixels."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageFile

from campaign.pictures.models import Size
from campaign.pictures.reading import MAX_COSTLY_MEGAPIXELS, refusing_damage

# A phone's usual photo, or a quarter of its largest. Safari draws up to 16 megapixels.
# A kept WebP must be taken again when its campaign is imported.
KEPT_PIXELS = round(MAX_COSTLY_MEGAPIXELS * 1_000_000)
# The most that WebP holds.
KEPT_SIDE = 16_383
LONG_SIDES = {Size.MEDIUM: 1280, Size.SMALL: 240}
_STRIP_PIXELS = 1_000_000
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# All that Pillow reports of a file that `_encoded` wrote.
_BARE = {"jfif", "jfif_version", "jfif_unit", "jfif_density", "loop", "background", "timestamp", "duration"}


@dataclass(frozen=True)
class Drawn:
    width: int
    height: int
    media_type: str
    contents: dict[Size, bytes]


def drawn(source: ImageFile.ImageFile, exported: IO[bytes] | None = None) -> Drawn:
    """Uses `source` up. An `exported` file that needs no change is kept, so that no import blurs it."""
    with refusing_damage():
        size = _kept_size(*source.size)
        unchanged = size == source.size
        source.draft(None, size)
        source.load()
        bare = unchanged and source.info.keys() <= _BARE and len(getattr(source, "applist", ())) <= 1
        turn, image = _turn(source), _shrunk(source, size)
    kind = "WEBP" if image.mode == "RGBA" else "JPEG"
    kept = None
    if exported and bare and source.format == kind:
        exported.seek(0)
        kept = exported.read()
    image = image if turn is None else image.transpose(turn)
    (width, height), contents = image.size, {Size.FULL: kept or _encoded(image, kind)}
    for name, side in LONG_SIDES.items():
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        contents[name] = _encoded(image, kind)
    return Drawn(width, height, f"image/{kind.lower()}", contents)


def _kept_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1, math.sqrt(KEPT_PIXELS / (width * height)), KEPT_SIDE / max(width, height))
    # A JPEG decodes at half its size in a quarter of the memory.
    scale = 0.5 if 0.5 < scale < 0.55 else scale
    return max(1, int(width * scale)), max(1, int(height * scale))


def _turn(source: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, ValueError, OSError):
        return None  # Broken metadata does not spoil the pixels.


def _shrunk(source: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The strips wait on disk until the source's pixels are freed, so the two are never in memory at once."""
    mode = "RGBA" if source.has_transparency_data else "RGB"
    with TemporaryFile() as pixels:
        pixels.writelines(strip.tobytes() for strip in _strips(source, size, mode))
        # `close` would free them too, but close the caller's file.
        source.im = Image.new("1", (1, 1)).im
        pixels.seek(0)
        target = Image.frombytes(mode, size, pixels.read())
    # A screenshot has an alpha channel, and makes no use of it.
    opaque = mode == "RGBA" and target.getchannel("A").getextrema() == (255, 255)
    return target.convert("RGB") if opaque else target


def _strips(source: Image.Image, size: tuple[int, int], mode: str) -> Iterator[Image.Image]:
    """Converting or resizing the whole would make copies of it."""
    (width, height), in_srgb = size, _converter(source, mode)
    step = source.height / height
    rows = max(1, _STRIP_PIXELS * height // math.prod(source.size))
    # The filter reads three of the target's rows to either side.
    margin = math.ceil(3 * step) + 1
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        start, end = top * step, min(bottom * step, source.height)
        first, last = max(0, int(start) - margin), min(source.height, int(end) + margin)
        strip = in_srgb(source.crop((0, first, source.width, last)))
        box = (0, start - first, source.width, end - first)
        yield strip.resize((width, bottom - top), Image.Resampling.LANCZOS, box)


def _converter(source: Image.Image, mode: str) -> Callable[[Image.Image], Image.Image]:
    if source.mode.startswith("I"):
        # Converting would cut 16 bits off at 255, and leave nearly all of it white.
        return lambda strip: strip.point(lambda value: value / 257).convert("L").convert(mode)
    given = source.mode if source.mode in ("CMYK", "L") and mode == "RGB" else mode
    try:
        profile = ImageCms.ImageCmsProfile(BytesIO(source.info.get("icc_profile") or b""))
        transform = ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), given, mode)
    except (OSError, ImageCms.PyCMSError):
        # As a browser does with a profile that is missing, broken or of another kind of colour.
        return lambda strip: strip.convert(mode)
    return lambda strip: transform.apply(strip.convert(given))


def _encoded(image: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    # Colour at full resolution keeps a map's thin lines and small letters sharp.
    image.save(file, kind, quality=85, **{"subsampling": 0} if kind == "JPEG" else {"method": 2})
    return file.getvalue()
