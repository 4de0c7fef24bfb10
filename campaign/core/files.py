"""Files as people send them, and as a browser saves them."""

from typing import IO

import chardet
from django.http import FileResponse

MEGABYTE = 1024 * 1024
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def encoding_of(content: bytes, among: tuple[str, ...]) -> str | None:
    """None for what is not text."""
    found = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=among, no_match_encoding="utf-8"
    )
    return found["encoding"]


def attachment(content: IO[bytes], names: list[object], extension: str, media_type: str) -> FileResponse:
    """Only the letters, digits and hyphens of what people typed go into the header."""
    safe = (
        "".join(char if char.isalnum() or char == "-" else " " for char in str(name)).split()
        for name in names
    )
    name = " - ".join(" ".join(words) for words in safe if words) or "melestra"
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename=f"{name}.{extension}", content_type=media_type)
