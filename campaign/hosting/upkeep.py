"""What a running server does for its private Postgres: restarts it, and backs it up daily."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg

from campaign.hosting import config, folders
from campaign.hosting.backups import automatic
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import cluster

RESTART_CHECK_SECONDS = 1
BACKUP_CHECK_SECONDS = 10 * 60

logger = logging.getLogger(__name__)


@contextmanager
def running() -> Iterator[None]:
    stopping = threading.Event()

    def revive() -> None:
        if cluster.revive(folders.data_folder(), unless=stopping):
            logger.error("Postgres had stopped, and has been started again.")

    if not config.database_url():
        for chore, seconds in ((revive, RESTART_CHECK_SECONDS), (automatic.daily, BACKUP_CHECK_SECONDS)):
            threading.Thread(target=_repeat, args=(chore, seconds, stopping), daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _repeat(chore: Callable[[], None], seconds: float, stopping: threading.Event) -> None:
    last_complaint = ""
    while not stopping.is_set():
        try:
            chore()
            last_complaint = ""
        except (HostingError, OSError, psycopg.Error) as error:
            if one_line(error) != last_complaint and not stopping.is_set():
                last_complaint = one_line(error)
                logger.error("%s", last_complaint)
        stopping.wait(seconds)
