"""A connection that finds out when the database goes, and when it is back."""

import selectors
import threading
import time

import psycopg
from django.db import connection

PING_SECONDS = 2
RECONNECT_SECONDS = 0.25

_out = threading.Event()


def is_out() -> bool:
    return _out.is_set()


def start() -> None:
    """Once in a server process. Left to itself, the pool keeps requests waiting and retries ever later."""
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    parameters = connection.get_connection_params()
    while True:
        try:
            with psycopg.connect(**parameters, autocommit=True) as sentinel:
                if _out.is_set():
                    connection.close_pool()  # type: ignore[attr-defined]
                    _out.clear()
                _ping_until_lost(sentinel)
        except psycopg.Error:
            if not _out.is_set():
                _out.set()
                # This also turns away the requests that are waiting for a connection.
                connection.close_pool()  # type: ignore[attr-defined]
            time.sleep(RECONNECT_SECONDS)


def _ping_until_lost(sentinel: psycopg.Connection) -> None:
    with selectors.PollSelector() as selector:
        selector.register(sentinel, selectors.EVENT_READ)
        while True:
            selector.select(PING_SECONDS)  # wakes as the database hangs up
            sentinel.execute("SELECT 1")
