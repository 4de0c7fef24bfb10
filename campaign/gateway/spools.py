"""Bytes that wait for the other side: a little in memory, and the rest in a temporary file."""

import errno
import os
from contextlib import suppress
from tempfile import SpooledTemporaryFile

CHUNK = 256 * 1024
# For all the large spools of a process. A small one is never refused, so pages work whatever is uploaded.
ROOM = 2 * 2**30
LARGE = 4 * 2**20


class Spool:
    """Used from the event loop alone."""

    _taken = 0

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(CHUNK)  # noqa: SIM115  `close` closes it.
        self.size = 0

    def append(self, chunk: bytes) -> None:
        """Raises `OSError` when there is no room."""
        if self.size + len(chunk) > LARGE and Spool._taken + len(chunk) > ROOM:
            raise OSError(errno.ENOSPC, "Too much is waiting to be sent or received")
        self._file.seek(0, os.SEEK_END)
        self._file.write(chunk)
        self._file.flush()  # so that a full disk shows here
        self.size += len(chunk)
        Spool._taken += len(chunk)

    def chunk_at(self, position: int) -> bytes:
        self._file.seek(position)
        return self._file.read(min(CHUNK, self.size - position))

    def close(self) -> None:
        Spool._taken -= self.size
        self.size = 0
        with suppress(OSError):  # it tries again to write what did not fit
            self._file.close()
