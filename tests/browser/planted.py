"""The guards' world for tests that commit. It is planted once, and after that its rows are copied back."""

from copy import deepcopy
from functools import cache

from django.core.management import call_command
from django.db import connection, transaction

from tests.emptying.management.commands.flush import emptied_tables
from tests.guards.world import plant


def _rows_of(table):
    with connection.cursor() as cursor, cursor.copy(f"COPY {table} TO STDOUT") as copy:
        return b"".join(copy)


@cache
def _first():
    call_command("flush")
    return plant(), {table: rows for table in emptied_tables() if (rows := _rows_of(table))}


def planted():
    world, tables = _first()
    call_command("flush")
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                copy.write(rows)
    return deepcopy(world)
