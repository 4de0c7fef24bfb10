"""Shares one cluster between processes: the first one in starts it, and the last one out stops it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from campaign.hosting import folders, locks
from campaign.hosting.errors import HostingError
from campaign.hosting.postgres.postmaster import Postmaster


@contextmanager
def joined(data: Path, *, durable: bool = True) -> Iterator[Postmaster]:
    """Keep the cluster in `data` running. Only a throwaway one may give up being `durable`."""
    folders.make_data_folder(data)
    gate, users = data / "gate.lock", data / "users.lock"
    postmaster = Postmaster(data, durable=durable)
    try:
        with locks.hold(users, shared=True):
            # Whoever is stopping the cluster holds the gate, so we start it again after them.
            with locks.hold(gate):
                postmaster.ensure_running()
            yield postmaster
    finally:
        with locks.hold(gate):
            if not locks.is_held(users):
                postmaster.stop()


def revive(data: Path, *, unless: Event) -> bool:
    """Start a joined cluster again if it has died, and say whether it had. Set `unless` before leaving."""
    postmaster = Postmaster(data, durable=True)
    with locks.hold(data / "gate.lock"):
        if unless.is_set() or postmaster.is_running():
            return False
        if not postmaster.cluster.exists():  # a new, empty one would pass for the site
            raise HostingError(f"Postgres has stopped, and {postmaster.cluster} is gone.")
        postmaster.ensure_running()
    return True
