"""Waiting for a database lock with no thread or connection: the request is rolled back, and run again."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Hashable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error, close_old_connections, connection, transaction
from django.db.models import QuerySet

# Under a proxy's usual minute.
PATIENCE = 50
MOST_WAITING = 200
FIRST_PAUSE, LONGEST_PAUSE = 0.005, 0.2

_may_rerun = ContextVar("may_rerun", default=False)


class Busy(BaseException):
    """As with a task's cancellation, no handler of errors may take it for a failure, or answer it."""

    def __init__(self, name: Hashable, is_free: Callable[[], bool]) -> None:
        self.name, self.is_free = name, is_free


def lock_row(row: QuerySet, name: Hashable) -> bool:
    """Until the transaction ends. False if there is no such row. Those who wait under one `name` form a line.

    A request may start over from here, so it must have committed nothing yet. A command just waits.
    """

    def take(*, wait: bool) -> bool:
        return row.select_for_update(no_key=True, skip_locked=not wait).exists()

    if not _may_rerun.get():
        return take(wait=True)
    if take(wait=False):
        return True
    if row.exists():
        raise Busy(name, lambda: take(wait=False) or not row.exists())
    return False


def lock_name(name: str) -> None:
    """As `lock_row`, for what has no row."""

    def call(function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
            return bool(cursor.fetchone()[0])

    if not _may_rerun.get():
        call("pg_advisory_xact_lock")
    elif not (take := partial(call, "pg_try_advisory_xact_lock"))():
        raise Busy(name, take)


def forbid_rerun() -> None:
    """For a request that is about to commit something, and to take a lock afterwards."""
    _may_rerun.set(False)


def rerunnable(site: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        _may_rerun.set(True)
        try:
            return site(environ, start_response)
        except Busy:
            close_old_connections()  # as closing a response would
            raise
        finally:
            forbid_rerun()

    return application


@dataclass
class _Line:
    front: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Lines:
    """A line for each lock. Only the request at its front asks Postgres whether the lock is free."""

    def __init__(self) -> None:
        self._lines: dict[Hashable, _Line] = {}

    async def run(self, request: Callable[[], Awaitable[None]]) -> bool:
        """False if its turn did not come."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        busy = await _attempt(request)
        try:
            while busy:
                busy = await self._wait_and_attempt(request, busy, deadline)
        except TimeoutError:
            return False
        return True

    async def _wait_and_attempt(
        self, request: Callable[[], Awaitable[None]], busy: Busy, deadline: float
    ) -> Busy | None:
        line = self._lines.setdefault(busy.name, _Line())
        if line.length >= MOST_WAITING:
            raise TimeoutError
        line.length += 1
        try:
            async with asyncio.timeout_at(deadline) as timeout, line.front:
                pause = FIRST_PAUSE
                while True:
                    # Uneven, or two copies that cross would go on meeting.
                    await asyncio.sleep(pause * random.random())
                    if await asyncio.to_thread(_is_free, busy):
                        break
                    pause = min(2 * pause, LONGEST_PAUSE)
                timeout.reschedule(None)
                return await _attempt(request)
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[busy.name]


async def _attempt(request: Callable[[], Awaitable[None]]) -> Busy | None:
    try:
        await request()
    except Busy as busy:
        # Its frames hold all that the request had read.
        return Busy(busy.name, busy.is_free)
    return None


def _is_free(busy: Busy) -> bool:
    try:
        with transaction.atomic():
            return busy.is_free()
    except Error:
        return True  # the request will meet the same error, and say so
    finally:
        close_old_connections()
