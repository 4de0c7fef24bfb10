"""Finds the folders that hold Postgres's programs."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from campaign.hosting.errors import HostingError
from campaign.hosting.postgres import download
from campaign.hosting.postgres.account import Account

OLDEST_MAJOR = 15
DOWNLOADED_MAJOR = 17
VERSION = re.compile(r"\(PostgreSQL\) (\d+)")
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find(account: Account, data: Path, major: int | None) -> Path:
    """Programs of the `major` version that a cluster was made with; for a new one, of any recent version."""
    choice = os.environ.get("MELESTRA_POSTGRES", "")
    if choice and choice != "download":
        folder = Path(choice).expanduser().resolve()
        if not _suits(folder, account, major):
            wanted = major or f"{OLDEST_MAJOR} or newer"
            raise HostingError(f"MELESTRA_POSTGRES names {folder}, which holds no usable Postgres {wanted}.")
        return folder
    if not choice:
        for folder in _installed("postgres"):
            if _suits(folder, account, major):
                return folder
    major = major or DOWNLOADED_MAJOR
    folder = download.fetch(major, data)
    if not _suits(folder, account, major):
        raise HostingError(
            f"The Postgres downloaded to {folder} does not run from there. "
            "Set MELESTRA_CACHE_DIR to a folder that every account can reach, or install Postgres."
        )
    return folder


def find_pg_dump(data: Path, major: int) -> Path:
    """For a server of the `major` version: its own, or else the nearest newer one."""
    choice = os.environ.get("MELESTRA_POSTGRES", "")
    if choice and choice != "download":
        folder = Path(choice).expanduser().resolve()
        if _client_major(folder) < major:
            raise HostingError(
                f"MELESTRA_POSTGRES names {folder}, which holds no pg_dump of Postgres {major}."
            )
        return folder / "pg_dump"
    found = [] if choice else [(_client_major(folder), folder) for folder in _installed("pg_dump")]
    suitable = [entry for entry in found if entry[0] >= major]
    return (min(suitable)[1] if suitable else download.fetch(major, data)) / "pg_dump"


def _client_major(folder: Path) -> int:
    """0 for a folder that lacks pg_dump."""
    if not os.access(folder / "pg_dump", os.X_OK):
        return 0
    answer = subprocess.run(
        [folder / "pg_dump", "--version"], capture_output=True, text=True, errors="replace"
    )
    version = VERSION.search(answer.stdout)
    return int(version[1]) if version else 0


def _installed(program: str) -> Iterator[Path]:
    for entry in os.get_exec_path():
        # Through a link, to the folder where the program's companions are.
        yield Path(os.path.realpath(Path(entry, program))).parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _suits(folder: Path, account: Account, major: int | None) -> bool:
    if not os.access(folder / "initdb", os.X_OK):
        return False
    try:
        version = VERSION.search(account.run([folder / "postgres", "--version"]).stdout)
    except OSError:
        return False
    if version is None:
        return False
    return int(version[1]) == major if major else int(version[1]) >= OLDEST_MAJOR
