"""Where the site keeps its files."""

import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs

from campaign.hosting.errors import HostingError

# The system allows about 100 bytes, and Postgres adds the socket's own name.
LONGEST_SOCKET_FOLDER = 85


def is_root() -> bool:
    return os.geteuid() == 0


def data_folder() -> Path:
    if named := os.environ.get("MELESTRA_DATA_DIR"):
        return Path(named).expanduser().resolve()
    # Postgres refuses to run as root, and no other account may enter root's home.
    return (Path("/var/lib/melestra") if is_root() else platformdirs.user_data_path("melestra")).resolve()


def cache_folder() -> Path:
    """For downloads, which all data folders share."""
    if named := os.environ.get("MELESTRA_CACHE_DIR"):
        return Path(named).expanduser().resolve()
    return Path("/var/cache/melestra") if is_root() else platformdirs.user_cache_path("melestra")


def postgres_folder(data: Path) -> Path:
    return data / "postgres"


def socket_folder(data: Path) -> Path:
    """The same answer in every process that uses this data folder, so TMPDIR plays no part."""
    inside = postgres_folder(data)
    # Postgres reads a comma as the start of a second address.
    if len(bytes(inside)) <= LONGEST_SOCKET_FOLDER and "," not in str(inside):
        return inside
    return Path("/tmp") / f"melestra-{hashlib.sha256(bytes(data)).hexdigest()[:16]}"


def make_data_folder(data: Path) -> None:
    try:
        # Postgres's own account has to pass through; everything inside is private by its own mode.
        data.mkdir(mode=0o711 if is_root() else 0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data).close()
    except OSError as error:
        raise HostingError(
            f"Cannot write to the data folder {data} ({error.strerror}). Set MELESTRA_DATA_DIR to another."
        ) from error


def open_private(path: str, flags: int) -> int:
    """An `opener` for files that only their owner may read."""
    return os.open(path, flags, 0o600)
