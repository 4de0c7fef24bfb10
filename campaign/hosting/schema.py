"""Which version of the site a database is at. A version is its set of migrations, each as `app.name`."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.db.migrations.loader import MigrationLoader

from campaign.hosting import database
from campaign.hosting.errors import HostingError

LOCK = int.from_bytes(b"melestra")
# Those that migrations make in SQL. A backup holds these and their triggers, beside the models' tables.
FUNCTIONS = ["campaigns_keep_a_gm"]
_JOINING = """
SELECT relname FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
WHERE confrelid = to_regclass(%s) AND starts_with(relname, %s)
"""


@contextmanager
def lock(*, shared: bool = False) -> Iterator[None]:
    """The migration lock. Held in the database, so that it also covers servers on other machines."""
    with database.connect() as connection:
        connection.execute(f"SELECT pg_advisory_lock{'_shared' if shared else ''}(%s)", [LOCK])
        yield


def tables(connection: psycopg.Connection) -> list[str]:
    rows = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    return [name for (name,) in rows]


def applied() -> set[str]:
    with database.connect() as connection:
        if "django_migrations" not in tables(connection):
            return set()
        return {
            f"{app}.{name}" for app, name in connection.execute("SELECT app, name FROM django_migrations")
        }


def known() -> set[str]:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = [key for migration in on_disk.values() for key in migration.replaces]
    return {f"{app}.{name}" for app, name in [*on_disk, *squashed]}


def tables_of(migrations: set[str]) -> set[str]:
    """By name and not by prefix, since another application in the database may have an `items_archive`."""
    loader = MigrationLoader(None, replace_migrations=False)
    if not (nodes := [node for node in loader.graph.nodes if ".".join(node) in migrations]):
        return set()
    models = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    return {"django_migrations", *(model._meta.db_table for model in models)}


def our_tables() -> set[str]:
    migrations = applied()
    with database.connect() as connection:
        ours, present = tables_of(migrations), set(tables(connection))
        if migrations - known():
            # A newer version's models are known by their content types, and so are their joining tables.
            for (model,) in connection.execute("SELECT app_label || '_' || model FROM django_content_type"):
                ours |= {model} | {name for (name,) in connection.execute(_JOINING, [model, f"{model}_"])}
    return ours & present


def refuse_newer(migrations: set[str], holder: str, advice: str) -> None:
    if unknown := migrations - known():
        raise HostingError(
            f"{holder} is from a newer version of Melestra: it has the migration {min(unknown)}, "
            f"which this version lacks. {advice}"
        )
