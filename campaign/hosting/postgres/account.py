"""The account that Postgres runs as: ours, or an unprivileged one when we are root."""

import os
import pwd
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from campaign.hosting.errors import HostingError
from campaign.hosting.folders import is_root

UNPRIVILEGED = ("melestra", "postgres", "nobody")
OWN_DESCRIPTORS = Path("/proc/self/fd")


@dataclass(frozen=True)
class Route:
    """A path by which the account reaches a folder, and the descriptors that its process needs for it."""

    path: Path
    descriptors: tuple[int, ...] = ()


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_folder(cls, folder: Path) -> Self:
        if not is_root():
            return cls(os.geteuid(), os.getegid())
        if folder.exists() and (status := folder.stat()).st_uid != 0:
            return cls(status.st_uid, status.st_gid)
        for name in UNPRIVILEGED:
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        raise HostingError(
            "Postgres will not run as root. Add an account named melestra, or set DATABASE_URL."
        )

    def process_options(self) -> dict[str, Any]:
        # A bare environment keeps PGDATA and its like out, and Postgres's messages in English.
        options: dict[str, Any] = {
            "cwd": "/",
            "env": {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"},
            "stdin": subprocess.DEVNULL,
        }
        if is_root():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def run(
        self, command: Sequence[str | Path], descriptors: Sequence[int] = ()
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            pass_fds=descriptors,
            **self.process_options(),
        )

    def can_enter(self, folder: Path) -> bool:
        return self.run(["/bin/sh", "-c", 'cd "$0"', folder]).returncode == 0

    def claim(self, folder: Path) -> None:
        """Make one of our folders the account's alone, as after root has copied a data folder."""
        folder.mkdir(mode=0o700, exist_ok=True)
        if is_root() and folder.stat().st_uid == 0:
            for path in [*folder.rglob("*"), folder]:
                os.lchown(path, self.uid, self.gid)
        folder.chmod(0o700)

    @contextmanager
    def route_to(self, folder: Path) -> Iterator[Route]:
        if self.can_enter(folder):
            yield Route(folder)
            return
        if not OWN_DESCRIPTORS.is_dir():
            raise HostingError(
                f"Postgres cannot run as root, and other accounts cannot reach {folder}. "
                "Set MELESTRA_DATA_DIR to a folder that they can."
            )
        # An inherited descriptor leads straight to the folder, so its closed parents can stay closed.
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield Route(OWN_DESCRIPTORS / str(descriptor), (descriptor,))
        finally:
            os.close(descriptor)
