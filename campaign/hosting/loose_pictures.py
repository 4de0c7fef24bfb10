"""Clears away the pictures that are on nothing. In SQL, as the server's other chores are."""

from typing import Any

from psycopg import Connection, sql

# Time to put it on something, or to undo taking it off.
KEPT_FOR = "1 day"

_LINKS = """
    SELECT relname, attname FROM pg_constraint
    JOIN pg_class ON pg_class.oid = conrelid
    JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
    WHERE confrelid = 'pictures_picture'::regclass AND relname <> 'pictures_rendition'
"""
# Each campaign's turn is taken, so that no write puts a picture to use meanwhile. A busy one can wait.
_TURNS = """
    SELECT id FROM campaigns_campaign
    WHERE id IN (SELECT campaign_id FROM pictures_picture WHERE loose_since < now() - %s::interval)
    FOR NO KEY UPDATE SKIP LOCKED
"""
_MARK = """
    UPDATE pictures_picture it SET loose_since = CASE WHEN loose_since IS NULL THEN now() END
    WHERE (loose_since IS NULL) <> ({used})
"""
_DELETE = """
    WITH gone AS (
        DELETE FROM pictures_picture it
        WHERE campaign_id = ANY(%s) AND loose_since < now() - %s::interval AND NOT ({used}) RETURNING id
    )
    DELETE FROM pictures_rendition WHERE picture_id IN (SELECT id FROM gone)
"""


def clear_away(connection: Connection[Any]) -> None:
    link = sql.SQL("EXISTS (SELECT FROM {} WHERE {} = it.id)")
    links = [link.format(*map(sql.Identifier, names)) for names in connection.execute(_LINKS)]
    used = sql.SQL(" OR ").join(links)
    connection.execute(sql.SQL(_MARK).format(used=used))
    with connection.transaction():
        campaigns = [pk for (pk,) in connection.execute(_TURNS, [KEPT_FOR])]
        connection.execute(sql.SQL(_DELETE).format(used=used), [campaigns, KEPT_FOR])
