"""Copies the database out with pg_dump, and back in with psql. Callers hold the migration lock."""

import os
import subprocess
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from pathlib import Path

from django.contrib.auth import get_user_model
from psycopg import sql
from psycopg.conninfo import make_conninfo

from campaign.hosting import config, database, folders, schema, shared_key
from campaign.hosting.backups import archive
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import binaries

# pg_dump 17 opens with this. It changes nothing, and Postgres 15 and 16 would refuse the backup for it.
_NEWER_SETTING = b"\nSET transaction_timeout = 0;\n"
# A request in progress may hold one table and wait for another.
_DROP = """
DO $$ BEGIN LOOP
    BEGIN DROP TABLE {} CASCADE; EXIT; EXCEPTION WHEN deadlock_detected THEN END;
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
    options = ["--clean", "--if-exists", "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces"]

    def dumped() -> Generator[bytes, None, None]:
        with _start("pg_dump", *options, "--encoding=UTF8", f"--exclude-table={shared_key.TABLE}") as process:
            assert process.stdout
            yield process.stdout.read(archive.CHUNK).replace(_NEWER_SETTING, b"\n", 1)
            while chunk := process.stdout.read(archive.CHUNK):
                yield chunk
            _finish(process, "Cannot back up the database")

    with closing(dumped()) as chunks:
        archive.write(path, schema.applied(), chunks)


def replace(statements: Iterable[bytes]) -> None:
    """In one transaction. The COMMIT is ours: psql's own would also follow input that was cut short."""
    options = ["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]
    opening = f"SET client_min_messages = error; BEGIN; {_drop_our_tables()}\n"
    with _start("psql", *options, f"--output={os.devnull}") as process:
        assert process.stdin
        with suppress(BrokenPipeError):  # psql has stopped at an error
            process.stdin.write(opening.encode())
            process.stdin.writelines(statements)
            process.stdin.write(b"SET client_min_messages = error; ANALYZE; COMMIT;\n")
        _finish(process, "The restore failed, and the database is as it was")


def _drop_our_tables() -> str:
    """The dump drops only the tables that it holds, and a later version may have added others."""
    prefixes = ("django_", *(f"{name.partition('.')[0]}_" for name in schema.applied()))
    with database.connect() as connection:
        ours = [sql.Identifier(name) for name in schema.tables(connection) if name.startswith(prefixes)]
    return sql.SQL(_DROP).format(sql.SQL(", ").join(ours)).as_string() if ours else ""


def _start(program: str, *options: str) -> subprocess.Popen[bytes]:
    with database.connect() as connection:
        major = connection.info.server_version // 10_000
    programs = binaries.find_client(folders.data_folder(), major)
    address = config.connection()
    # Every account on the machine can read a command line.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    return subprocess.Popen(
        [programs / program, "--no-password", f"--dbname={make_conninfo(**address)}", *options],
        env={**os.environ, "LC_ALL": "C", **password},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def _finish(process: subprocess.Popen[bytes], failure: str) -> None:
    _, complaint = process.communicate()
    if process.returncode:
        reason = one_line(complaint.decode(errors="replace").partition("\n")[0]) or "it was interrupted"
        raise HostingError(f"{failure}: {reason}")
