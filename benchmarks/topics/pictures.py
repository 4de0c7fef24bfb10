"""Taking in a picture of 48 megapixels, through the API: the whole server's peak memory. On Linux."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image

from benchmarks.site import Site
from benchmarks.timing import Figure

SIZE = (8064, 6048)
# A phone's usual photo, which is nearly the most that is taken as WebP or AVIF.
SMALLER = (4080, 3072)
MOST_MEGABYTES = 400
# Each with its format, Pillow's options and its size.
KINDS: dict[str, tuple[str, dict[str, Any], tuple[int, int]]] = {
    "A photo, as JPEG": ("JPEG", {"quality": 92}, SIZE),
    "As progressive JPEG": ("JPEG", {"quality": 92, "progressive": True}, SIZE),
    "A map, as PNG": ("PNG", {"compress_level": 1}, SIZE),
    "12.5 megapixels, as WebP": ("WEBP", {"method": 0}, SMALLER),
    "12.5 megapixels, as AVIF": ("AVIF", {"speed": 10}, SMALLER),
}


def _file(kind: str, options: dict[str, Any], size: tuple[int, int]) -> bytes:
    """Noise, so that it weighs what a real one does. It was taken with the camera on its side."""
    coarse = 4 if kind == "JPEG" else 16
    bands = [Image.effect_noise((size[0] // coarse, size[1] // coarse), 30) for _ in "RGB"]
    blend = Image.Resampling.BILINEAR if kind == "JPEG" else Image.Resampling.NEAREST
    file, exif = BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.merge("RGB", bands).resize(size, blend).save(file, kind, exif=exif, **options)
    return file.getvalue()


def _peak_megabytes(process: Path) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) / 1024


def run(site: Site) -> Iterator[Figure]:
    process, token = Path(f"/proc/{site.pid}"), site.with_token("gm")
    path = f"/api/v1/campaigns/{token.api('campaigns/', {'name': 'Pictures'})['id']}/pictures/"
    yield Figure("The server before any", _peak_megabytes(process), "MB")
    for name, (kind, options, size) in KINDS.items():
        content = _file(kind, options, size)
        token.connection.close()  # The server has hung up on it by now.
        (process / "clear_refs").write_text("5")  # The peak starts again from what is in use now.
        token.upload(path, content)
        yield Figure(
            f"{name}, of {len(content) / 2**20:.1f} MB", _peak_megabytes(process), "MB", MOST_MEGABYTES
        )
