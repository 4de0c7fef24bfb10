"""Servers on one outside database must sign with one key, or each would refuse the others' sign-ins."""

import os

from django.conf import settings

from campaign.hosting import config, database, schema

# Not a model: it belongs to the servers and not to the site's data, so backups and restores leave it alone.
TABLE = "melestra_secret_key"


def adopt() -> None:
    """The first server leaves its generated key in the database, and the others take it."""
    if not config.database_url() or os.environ.get("MELESTRA_SECRET_KEY"):
        return
    with database.connect() as connection:
        if TABLE not in schema.tables(connection):
            with schema.lock(), connection.transaction():
                if TABLE not in schema.tables(connection):
                    connection.execute(f"CREATE TABLE {TABLE} (key text PRIMARY KEY)")
                    connection.execute(f"INSERT INTO {TABLE} VALUES (%s)", [settings.SECRET_KEY])
        [(key,)] = connection.execute(f"SELECT key FROM {TABLE}")
    # The variable is for workers, which read the settings afresh.
    settings.SECRET_KEY = os.environ["MELESTRA_SECRET_KEY"] = key
