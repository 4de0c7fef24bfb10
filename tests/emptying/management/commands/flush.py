"""Empties the database after a test that commits.

Django's own command makes each table's files anew, and then every permission. These few rows go far quicker.
"""

from django.core.management.commands import flush
from django.db import connection, transaction

KEPT = {"auth_permission", "django_content_type"}
# A request that is still running finishes first. To wait for it with some tables held could deadlock.
LOCK = """DO $$ BEGIN FOR attempt IN 1..3000 LOOP
    BEGIN LOCK {} NOWAIT; RETURN; EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.02); END;
END LOOP; RAISE 'A request of the test is still running.'; END $$;"""


def emptied_tables():
    return [
        connection.ops.quote_name(it)
        for it in sorted(connection.introspection.django_table_names())
        if it not in KEPT
    ]


class Command(flush.Command):
    def handle(self, **options):
        tables = emptied_tables()
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(LOCK.format(", ".join(tables)) + "".join(f"DELETE FROM {it};" for it in tables))
