"""Installs conda-forge's Postgres, for a machine that has none of the right version."""

import asyncio
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import rattler

from campaign.hosting import folders, locks
from campaign.hosting.errors import HostingError, one_line

MARKER = ".complete"


def fetch(major: int, data: Path) -> Path:
    """The folder of programs, downloaded unless it is there already."""
    name = f"postgresql-{major}"
    for store in (folders.cache_folder(), data):
        if os.access(store / name / MARKER, os.F_OK):
            return store / name / "bin"
    # Postgres's own account must be able to read what root downloads.
    umask = os.umask(0o022)
    try:
        prefix = _writable_store(data) / name
        with locks.hold(prefix.with_suffix(".lock")):
            if not (prefix / MARKER).exists():
                _download(major, prefix)
    finally:
        os.umask(umask)
    return prefix / "bin"


def _writable_store(data: Path) -> Path:
    cache = folders.cache_folder()
    with suppress(OSError):
        cache.mkdir(parents=True, exist_ok=True)
    # A service account often has no home to keep a cache in.
    return cache if os.access(cache, os.W_OK | os.X_OK) else data


def _download(major: int, prefix: Path) -> None:
    print(f"Downloading Postgres {major} from conda-forge, once, into {prefix}", file=sys.stderr)
    # Its own path is written into the programs, so it is installed in place and marked when whole.
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
            asyncio.run(_install(major, prefix, Path(scratch)))
    except Exception as error:  # rattler's errors share no base class
        raise HostingError(
            f"Could not download Postgres {major} ({one_line(error)}). Install it, or set DATABASE_URL."
        ) from error
    (prefix / MARKER).touch()


async def _install(major: int, prefix: Path, scratch: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records, prefix, cache_dir=scratch / "packages", execute_link_scripts=False, show_progress=False
    )
