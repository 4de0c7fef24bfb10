"""Finds the folder that holds Postgres's server programs."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from campaign.hosting.errors import HostingError
from campaign.hosting.postgres import download
from campaign.hosting.postgres.account import Account

OLDEST_MAJOR = 15
DOWNLOADED_MAJOR = 17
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
        for folder in _installed():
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


def _installed() -> Iterator[Path]:
    for entry in os.get_exec_path():
        # Through a link, to the folder where the program's companions are.
        yield Path(os.path.realpath(Path(entry, "postgres"))).parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _suits(folder: Path, account: Account, major: int | None) -> bool:
    if not os.access(folder / "initdb", os.X_OK):
        return False
    try:
        version = re.search(r"\(PostgreSQL\) (\d+)", account.run([folder / "postgres", "--version"]).stdout)
    except OSError:
        return False
    if version is None:
        return False
    return int(version[1]) == major if major else int(version[1]) >= OLDEST_MAJOR
