import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from django.core.management import CommandError

# A terminal shows these as boxes, and they would break a search of the output.
ISOLATES = str.maketrans("", "", "\u2066\u2068\u2069")


def command_error(lines: Iterable[object]) -> CommandError:
    return CommandError("\n".join(map(str, lines)).translate(ISOLATES))


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source:
            yield source
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
