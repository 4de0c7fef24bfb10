import sys
from collections.abc import Iterable
from pathlib import Path

from django.core.management import CommandError

# A terminal shows these as boxes, and they would break a search of the output.
ISOLATES = str.maketrans("", "", "\u2066\u2068\u2069")


def refusal(lines: Iterable[object]) -> CommandError:
    return CommandError("\n".join(map(str, lines)).translate(ISOLATES))


def content_of(file: str, most: int = -1) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(most)
    try:
        with Path(file).open("rb") as source:
            return source.read(most)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
