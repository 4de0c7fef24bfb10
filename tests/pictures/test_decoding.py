"""What becomes of a file, and which files are refused."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps

from campaign.pictures import encoding
from campaign.pictures.models import Size
from campaign.pictures.reading import FORMATS, opened
from tests.pictures.files import plain, saved


def taken(content):
    drawn = encoding.drawn(opened(BytesIO(content)))
    return {size: Image.open(BytesIO(it)) for size, it in drawn.contents.items()}


def corners(image):
    """Of each, which channels are lit."""
    places = ((x, y) for y in (4, image.height - 5) for x in (4, image.width - 5))
    return [tuple(it > 127 for it in image.convert("RGB").getpixel(place)) for place in places]


def flag(size=(64, 32)):
    image = Image.new("RGB", (2, 2))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    return image.resize(size, Image.Resampling.NEAREST)


def claiming(width, height):
    """A PNG whose header alone is that large."""
    header = b"IHDR" + struct.pack(">II", width, height) + plain()[24:29]
    return plain()[:12] + header + struct.pack(">I", zlib.crc32(header)) + plain()[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_photo_comes_out_upright_and_tells_nothing_of_where_it_was_taken(kind):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Hila"
        exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
        content = saved(flag(), kind, exif=exif, icc_profile=profile, comment="Hila", xmp=b"Hila")
        upright = ImageOps.exif_transpose(Image.open(BytesIO(content)))
        for image in taken(content + b"Hila").values():
            assert b"Hila" not in image.fp.getvalue()
            assert (image.size, corners(image)) == (upright.size, corners(upright))
            assert not image.getexif()
            assert "icc_profile" not in image.info


def test_every_kind_of_colour_keeps_its_look():
    frames = {"save_all": True, "append_images": [Image.new("RGB", flag().size)]}
    for content in (
        *(saved(flag(), kind) for kind in FORMATS),
        *(saved(flag(), kind, **frames) for kind in ("GIF", "MPO", "WEBP", "PNG")),
        saved(flag().convert("CMYK"), "JPEG", progressive=True),
        saved(flag().convert("P")),
        saved(flag(), icc_profile=b"broken"),
    ):
        assert corners(taken(content)[Size.FULL]) == corners(flag())
    assert taken(saved(Image.new("I;16", (8, 8), 128 * 257)))[Size.FULL].getpixel((0, 0)) == (128, 128, 128)
    assert taken(saved(Image.new("LA", (8, 8))))[Size.SMALL].getpixel((0, 0))[3] == 0
    assert taken(saved(flag().convert("RGBA")))[Size.FULL].format == "JPEG"


def test_a_large_picture_is_kept_smaller_and_in_three_sizes(monkeypatch):
    monkeypatch.setattr(encoding, "KEPT_PIXELS", 1600 * 800)
    images = taken(saved(flag((2400, 1200))))
    assert [it.size for it in images.values()] == [(1600, 800), (1280, 640), (240, 120)]
    assert all(corners(it) == corners(flag()) for it in images.values())
    assert taken(plain(size=(20_000, 1)))[Size.SMALL].size == (240, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"name,tier\n", "not a picture"),
        (lambda: saved(flag(), "TIFF"), "not a picture"),
        (lambda: b"<?xml version='1.0'?><svg><script/></svg>", "SVG"),
        (lambda: "<svg/>".encode("utf-16"), "SVG"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (lambda: saved(flag())[:-30], "damaged"),
        (lambda: saved(flag(), "JPEG")[:100], "damaged"),
        (lambda: saved(flag(), "JPEG")[:-30], "damaged"),
        (lambda: saved(flag(), "WEBP")[:-30], "damaged"),
        (lambda: plain().ljust(25 * 2**20 + 1), "larger than 25 MB"),
        (lambda: claiming(10_000, 6001), "10,000 by 6,001 pixels. The limit is 60 megapixels"),
        (lambda: saved(Image.new("L", (4000, 3151)), "WEBP", method=0), "limit is 12.6 megapixels"),
        (lambda: saved(Image.new("L", (4000, 3151)), "AVIF", speed=10), "Save it as a JPEG"),
        (lambda: claiming(1, 70_000), "side can have at most"),
    ],
)
def test_a_refusal_names_its_cause_with_nothing_decoded(content, cause, monkeypatch):
    file = BytesIO(content())
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _image: pytest.fail("It was decoded."))
    with pytest.raises(ValidationError, match=cause):
        opened(file)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_with_bytes_changed_is_taken_or_refused(kind, thorough):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    random, whole, outcomes = Random(kind), saved(flag((16, 8)), kind, exif=exif), set()
    for _ in range(300 if thorough else 30):
        content = bytearray(whole[: random.choice([None, random.randrange(1, len(whole))])])
        content[random.randrange(len(content))] = random.randrange(256)
        try:
            outcomes.add(taken(bytes(content))[Size.SMALL].format and "taken")
        except ValidationError as error:
            outcomes.add(error.code)
    assert "damaged" in outcomes <= {"taken", "damaged", "not_a_picture", "too_large"}
