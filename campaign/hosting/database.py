"""Makes the database ready for a command, whether it is the private one or an outside one."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django.db
import psycopg
from django.core.management import call_command
from django.db.migrations.executor import MigrationExecutor

from campaign.hosting import config, folders
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import cluster

MIGRATION_LOCK = int.from_bytes(b"melestra")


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


def release_connections() -> None:
    django.db.connections.close_all()
    django.db.connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def migration_lock() -> Iterator[None]:
    """Held in the database, so that it also covers servers on other machines."""
    with connect() as connection:
        connection.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def migrate_if_needed() -> None:
    try:
        with migration_lock():
            executor = MigrationExecutor(django.db.connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                # Standard output belongs to the command that was asked for.
                call_command("migrate", interactive=False, verbosity=0, stdout=sys.stderr)
    except django.db.Error as error:
        raise HostingError(f"Cannot bring the database up to date: {one_line(error)}") from error
