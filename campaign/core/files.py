"""Files that a browser saves under a readable name."""

from typing import IO

from django.http import FileResponse


def attachment(content: IO[bytes], names: list[object], extension: str, media_type: str) -> FileResponse:
    """Only the letters, digits and hyphens of what people typed go into the header."""
    safe = (
        "".join(char if char.isalnum() or char == "-" else " " for char in str(name)).split()
        for name in names
    )
    name = " - ".join(" ".join(words) for words in safe if words) or "melestra"
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename=f"{name}.{extension}", content_type=media_type)
