"""A backup's file: gzipped SQL, between a line that lists its migrations and a line with its checksum."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from campaign.hosting import atomic_files
from campaign.hosting.errors import HostingError

CHUNK = 1 << 20
_OPENING = b"-- Melestra backup, with the migrations "


def write(path: Path, migrations: set[str], sql: Iterable[bytes]) -> None:
    """Whatever goes wrong, `path` holds either what it held before or a whole backup."""
    opening = _OPENING + json.dumps(sorted(migrations)).encode() + b"\n"
    digest = hashlib.sha256()
    try:
        with _replacing(path.resolve()) as file:
            for chunk in chain([opening], sql):
                digest.update(chunk)
                file.write(chunk)
            file.write(_closing(digest.hexdigest()))
    except OSError as error:
        raise HostingError(f"Cannot write the backup {path}: {error.strerror}.") from error


def verify(path: Path) -> set[str]:
    """Reads the whole file, and gives the migrations that its database had."""
    for _chunk in read(path):
        pass
    return migrations_in(path)


def migrations_in(path: Path) -> set[str]:
    with _opened(path) as (_file, opening):
        return set(json.loads(opening.removeprefix(_OPENING)))


def read(path: Path) -> Iterator[bytes]:
    """The SQL. Damage may show only at its end, so commit nothing before that."""
    with _opened(path) as (file, opening):
        digest = hashlib.sha256(opening)
        closing_length = len(_closing(digest.hexdigest()))
        held = b""
        for chunk in iter(partial(file.read, CHUNK), b""):
            held += chunk
            sql, held = held[:-closing_length], held[-closing_length:]
            digest.update(sql)
            yield sql
        if held != _closing(digest.hexdigest()):
            raise ValueError("the checksum differs")


def _closing(digest: str) -> bytes:
    return f"-- SHA-256 of all the above: {digest}\n".encode()


@contextmanager
def _opened(path: Path) -> Iterator[tuple[gzip.GzipFile, bytes]]:
    try:
        with gzip.open(path) as file:
            opening = file.readline(CHUNK)
            if not opening.startswith(_OPENING):
                raise ValueError("another kind of file")
            yield file, opening
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError) as error:
        raise HostingError(f"{path} is damaged, or is not a Melestra backup. Nothing was changed.") from error
    except OSError as error:
        raise HostingError(f"Cannot read the backup {path}: {error.strerror}.") from error


@contextmanager
def _replacing(path: Path) -> Iterator[gzip.GzipFile]:
    if path.exists() and not path.is_file():
        raise HostingError(f"Cannot write the backup {path}: it is a folder or a device. Name a file.")
    with atomic_files.replacing(path) as raw, gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw) as file:
        yield file
