"""Brings the database up to this version of the site, with a backup first."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django.db
import psycopg
from django.core.management import call_command

from campaign.hosting import config, database, folders, schema, shared_key
from campaign.hosting.backups import automatic
from campaign.hosting.errors import HostingError, one_line


def prepare() -> None:
    """What the server and every ordinary command do first."""
    try:
        if config.database_url():
            database.require_utf8()
            database.refuse_transaction_pooler()
        # Shared, so that a command with nothing to migrate does not wait for a backup.
        with schema.lock(shared=True):
            behind = _is_behind()
        if behind:
            with schema.lock():
                if _is_behind():  # another server may have been first
                    automatic.before_migration()
                    migrate()
        shared_key.adopt()
    except (django.db.Error, psycopg.Error) as error:
        raise HostingError(f"Cannot bring the database up to date: {one_line(error)}") from error


def migrate() -> None:
    # Standard output belongs to the command that was asked for.
    call_command("migrate", interactive=False, verbosity=0, stdout=sys.stderr)


@contextmanager
def by_hand(arguments: list[str]) -> Iterator[None]:
    """Around `melestra migrate`, which with an app named may also go backwards."""
    database.require_utf8()
    with schema.lock():
        changes = _is_behind() or any(not argument.startswith("-") for argument in arguments)
        if changes and not {"--check", "--plan"} & set(arguments):
            automatic.before_migration()
        yield


def _is_behind() -> bool:
    applied = schema.applied()
    holder = "The database" if config.database_url() else f"The data folder {folders.data_folder()}"
    schema.refuse_newer(applied, holder, "Upgrade Melestra, or restore a backup from before that version.")
    return applied != schema.known()
