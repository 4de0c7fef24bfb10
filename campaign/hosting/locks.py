"""File locks. The system frees one when its file is closed, even by `kill -9`."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from campaign.hosting.folders import open_private


def open_lock(path: Path) -> TextIO:
    return open(path, "a+", opener=open_private)


def try_exclusive(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_held(path: Path) -> bool:
    with open_lock(path) as file:
        return not try_exclusive(file)


@contextmanager
def hold(path: Path, *, shared: bool = False) -> Iterator[TextIO]:
    with open_lock(path) as file:
        fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield file
