"""Copies the site's own tables out of the database and back in. Callers hold the migration lock."""

import os
import subprocess
from collections.abc import Collection, Generator
from contextlib import closing
from functools import partial
from pathlib import Path

import psycopg
from django.contrib.auth import get_user_model
from psycopg import sql
from psycopg.conninfo import make_conninfo

from campaign.hosting import config, database, folders, schema
from campaign.hosting.backups import archive, dump
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import binaries

_SETTINGS = """
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET check_function_bodies = false;
"""
_FUNCTIONS = """
SELECT pg_get_functiondef(pg_proc.oid) FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace
WHERE nspname = current_schema() AND proname = ANY(%s)
"""
# A request in progress may hold one table and wait for another. No CASCADE: it would reach others' objects.
_DROP = """
DO $$ BEGIN LOOP
    BEGIN DROP TABLE {}; EXIT; EXCEPTION WHEN deadlock_detected THEN END;
END LOOP; END $$;
"""


def count_accounts() -> int:
    table = get_user_model()._meta.db_table
    with database.connect() as connection:
        if table not in schema.tables(connection):
            return 0
        [(count,)] = connection.execute(sql.SQL("SELECT count(*) FROM {}").format(sql.Identifier(table)))
    return int(count)


def save(path: Path) -> None:
    """pg_dump reads one snapshot, so the site may be in use."""
    with closing(_dumped()) as chunks:
        archive.write(path, schema.applied(), chunks)


def _dumped() -> Generator[bytes, None, None]:
    if not (tables := schema.our_tables()):
        return  # with no table named, pg_dump would take everything
    yield _SETTINGS.encode()
    with database.connect() as connection:
        major, prefix = connection.info.server_version // 10_000, _prefix(connection)
        for (function,) in connection.execute(_FUNCTIONS, [schema.FUNCTIONS]):
            yield from dump.DumpEntry("FUNCTION", f"{function};").written()
    with _pg_dump(major, *(f"--table={prefix}{name}" for name in tables)) as process:
        assert process.stdout
        entries = dump.entries(iter(partial(process.stdout.read, archive.CHUNK), b""))
        for entry in dump.only(entries, prefix, tables, schema.FUNCTIONS):
            yield from entry.written()
        _, complaint = process.communicate()
    if process.returncode:
        reason = one_line(complaint.decode(errors="replace").partition("\n")[0]) or "it was interrupted"
        raise HostingError(f"Cannot back up the database: {reason}")


def replace(path: Path) -> None:
    """In one transaction, so that damage found at the file's end still changes nothing."""
    failed = "The restore failed, and the database is as it was"
    try:
        with database.connect() as connection, connection.transaction():
            connection.execute(_SETTINGS)
            prefix, tables = _site_in(path, _prefix(connection))
            if present := schema.our_tables():
                connection.execute(sql.SQL(_DROP).format(_listed(present)))
            for entry in dump.only(dump.entries(archive.read(path)), prefix, tables, schema.FUNCTIONS):
                _load(connection, entry.in_current_schema())
            if tables:
                connection.execute(sql.SQL("ANALYZE {}").format(_listed(tables)))
    except psycopg.errors.DependentObjectsStillExist as error:
        detail = "; ".join((error.diag.message_detail or "").splitlines())
        raise HostingError(f"{failed}: {detail}. Drop that first, and make it again afterwards.") from error
    except psycopg.Error as error:
        raise HostingError(f"{failed}: {one_line(error.diag.message_primary or error)}") from error


def _site_in(path: Path, current: str) -> tuple[str, set[str]]:
    """The schema in which the backup holds the site, and its tables."""
    if not (tables := schema.tables_of(archive.migrations_in(path))):
        return current, set()
    found = dump.schemas_holding(tables, dump.entries(archive.read(path)))
    if current in found:
        return current, found[current]
    if len(found) != 1:
        raise HostingError(
            f"{path} holds {len(found)} sites, and none is in the schema {current[:-1]}. Nothing was changed."
        )
    return found.popitem()


def _load(connection: psycopg.Connection, entry: dump.DumpEntry) -> None:
    if entry.kind != "TABLE DATA":
        connection.execute(entry.sql)
        return
    with connection.cursor().copy(entry.sql) as copy:
        for rows in entry.rows:
            copy.write(rows)


def _prefix(connection: psycopg.Connection) -> str:
    """As pg_dump writes it before a table's name."""
    [(name,)] = connection.execute("SELECT quote_ident(current_schema())")
    return f"{name}."


def _listed(tables: Collection[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, sorted(tables)))


def _pg_dump(major: int, *tables: str) -> subprocess.Popen[bytes]:
    program = binaries.find_pg_dump(folders.data_folder(), major)
    options = ["--no-owner", "--no-privileges", "--no-tablespaces", "--encoding=UTF8", "--no-password"]
    address = config.connection()
    # Every account on the machine can read a command line.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    return subprocess.Popen(
        [program, f"--dbname={make_conninfo(**address)}", *options, *tables],
        env={**os.environ, "LC_ALL": "C", **password},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
