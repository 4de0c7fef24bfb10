"""Makes the database ready for a command, whether it is the private one or an outside one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django.db
import psycopg

from campaign.hosting import config, folders
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import cluster


def connect() -> psycopg.Connection:
    """A connection outside the pool, which would hide the reason for a failure behind a timeout."""
    try:
        return psycopg.connect(autocommit=True, **config.connection())
    except psycopg.Error as error:
        reason = one_line(str(error).partition("\n")[0])
        source = " in DATABASE_URL" if config.database_url() else ""
        raise HostingError(f"Cannot reach the database{source}: {reason}") from None


@contextmanager
def available() -> Iterator[None]:
    with ExitStack() as stack:
        if config.database_url():
            connect().close()
        else:
            stack.enter_context(cluster.joined(folders.data_folder()))
        stack.callback(release_connections)
        yield


def require_utf8() -> None:
    with connect() as connection:
        encoding = connection.info.parameter_status("server_encoding")
    if encoding != "UTF8":
        raise HostingError(
            f"The database in DATABASE_URL is encoded as {encoding}, and Melestra needs UTF8. "
            "Make one with: createdb --encoding=UTF8 --locale=C.UTF-8 --template=template0 NAME"
        )


def refuse_transaction_pooler() -> None:
    """Behind one, the site would seem to work while no stream heard anything and no lock held."""
    with connect() as listener, connect() as speaker:
        listener.execute("LISTEN melestra_trial")
        speaker.execute("NOTIFY melestra_trial")
        if not list(listener.notifies(timeout=config.DATABASE_WAIT_SECONDS, stop_after=1)):
            raise HostingError(
                "LISTEN does not work through DATABASE_URL, as with a pooler in transaction mode. "
                "Give the database's direct address, or a pooler in session mode."
            )


def release_connections() -> None:
    django.db.connections.close_all()
    django.db.connection.close_pool()  # type: ignore[attr-defined]
