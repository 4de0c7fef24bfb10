"""Empties the database after a test that commits.

Django's own command makes each table's files anew, and then every permission. These few rows go far quicker.
"""

from django.core.management.commands import flush
from django.db import connection, transaction

KEPT = {"auth_permission", "django_content_type"}


class Command(flush.Command):
    def handle(self, **options):
        tables = set(connection.introspection.django_table_names()) - KEPT
        with transaction.atomic(), connection.cursor() as cursor:
            names = ", ".join(map(connection.ops.quote_name, sorted(tables)))
            # A request that is still writing finishes first.
            cursor.execute(f"LOCK {names}; " + "".join(f"DELETE FROM {it};" for it in names.split(", ")))
