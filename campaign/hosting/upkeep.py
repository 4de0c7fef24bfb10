"""A running server's chores. It also restarts its private Postgres, and backs that up daily."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg

from campaign.hosting import config, database, folders, loose_pictures
from campaign.hosting.backups import automatic
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import cluster

RESTART_CHECK_SECONDS = 1
BACKUP_CHECK_SECONDS = 10 * 60
SWEEP_SECONDS = 24 * 60 * 60
PICTURES_SECONDS = 60 * 60
MOST_RECEIPTS = 2000  # of one account

logger = logging.getLogger(__name__)


@contextmanager
def running() -> Iterator[None]:
    stopping = threading.Event()

    def revive() -> None:
        if cluster.revive(folders.data_folder(), unless=stopping):
            logger.error("Postgres had stopped, and has been started again.")

    chores: dict[Callable[[], None], int] = {_sweep: SWEEP_SECONDS, _clear_pictures: PICTURES_SECONDS}
    if not config.database_url():
        chores |= {revive: RESTART_CHECK_SECONDS, automatic.daily: BACKUP_CHECK_SECONDS}
    for chore, seconds in chores.items():
        threading.Thread(target=_repeat, args=(chore, seconds, stopping), daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _sweep() -> None:
    """Ended sign-ins and old receipts. Django's own command would open a second pool in this process."""
    with database.connect() as connection:
        connection.execute("DELETE FROM django_session WHERE expire_date < now()")
        connection.execute("DELETE FROM idempotency_receipt WHERE expires_at < now()")
        # Every autosave leaves one, and only a recent write is ever repeated.
        connection.execute(
            "DELETE FROM idempotency_receipt WHERE id IN (SELECT id FROM (SELECT id, row_number() OVER "
            "(PARTITION BY user_id ORDER BY expires_at DESC) AS place FROM idempotency_receipt) it "
            "WHERE place > %s)",
            [MOST_RECEIPTS],
        )


def _clear_pictures() -> None:
    with database.connect() as connection:
        loose_pictures.clear_away(connection)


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
