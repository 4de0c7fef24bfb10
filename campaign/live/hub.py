"""The receiving end: one LISTEN connection a process, and the streams that it feeds."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import psycopg

from campaign.live.notifications import ABOUT, CHANNEL, END, EVERYONE, GMS

CHANGED = b"event: changed\ndata: changed\n\n"
HEARTBEAT = b":\n\n"
HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 1
# Reconnecting is what checks a session or a token again.
LIFE_SECONDS = 60 * 60

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Stream:
    """It joins the hub before it is authorised, so that a removal in between is not missed."""

    opened_at: float = field(default_factory=monotonic)
    # The words of a notice that mean this stream, and that end it; empty until it is admitted.
    names: frozenset[str] = frozenset()
    endings: frozenset[str] = frozenset()
    heard_early: set[str] = field(default_factory=set)
    # Events merge, so a slow reader's queue never needs more than one.
    waiting: bytes = b""
    # What the waiting event is about, where the empty topic is anything. Only a page is told.
    topics: set[str] = field(default_factory=set)
    tells_topics: bool = False
    ended: bool = False
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    def admit(self, member_id: int, viewer_id: int, *, gm: bool, page: bool = False) -> None:
        self.tells_topics = page
        self.endings = frozenset(f"{END}{word}" for word in (EVERYONE, member_id, viewer_id))
        self.names = frozenset({EVERYONE, str(member_id), *([GMS] if gm else [])})

    def hear(self, words: set[str]) -> None:
        if not self.names:
            self.heard_early |= words
        elif words & self.endings:
            self.end()
        elif topics := {it[2] for word in words if (it := word.partition(ABOUT))[0] in self.names}:
            self.topics |= topics
            self.waiting = CHANGED
            self.wake.set()

    def beat(self) -> None:
        self.waiting = self.waiting or HEARTBEAT
        self.ended |= monotonic() - self.opened_at > LIFE_SECONDS
        self.wake.set()

    def end(self) -> None:
        self.ended = True
        self.wake.set()

    def take(self) -> bytes:
        chunk, topics, self.waiting, self.topics = self.waiting, self.topics, b"", set()
        if self.tells_topics and topics and "" not in topics:
            return f"event: about\ndata: {' '.join(sorted(topics))}\n\n".encode()
        return chunk

    async def next_chunk(self) -> bytes:
        """Empty once the stream has ended."""
        await self.wake.wait()
        self.wake.clear()
        return b"" if self.ended else self.take()


class Hub:
    def __init__(self, connection: Callable[[], dict[str, Any]]) -> None:
        self._connection = connection
        self._streams: dict[int, set[Stream]] = {}
        self._listening = asyncio.Event()
        self._listener: asyncio.Task[None] | None = None

    @property
    def started(self) -> bool:
        return self._listener is not None

    async def listening(self, patience: float) -> bool:
        self._listener = self._listener or asyncio.create_task(self._keep_listening())
        if not self._listener.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._listening.wait(), patience)
        return self._listening.is_set()

    def stop(self) -> None:
        if self._listener:
            self._listener.cancel()
        self._go_deaf()

    @contextmanager
    def joined(self, campaign_id: int) -> Iterator[Stream]:
        stream = Stream()
        streams = self._streams.setdefault(campaign_id, set())
        streams.add(stream)
        try:
            yield stream
        finally:
            streams.remove(stream)
            if not streams:
                del self._streams[campaign_id]

    def _everyone(self) -> Iterator[Stream]:
        return (stream for streams in self._streams.values() for stream in streams)

    def _go_deaf(self) -> None:
        # Whatever is said from now on is lost, so each client must reconnect and catch up.
        self._listening.clear()
        for stream in self._everyone():
            stream.end()

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except (psycopg.Error, OSError) as error:
                if self._listening.is_set():
                    logger.error("Live updates lost the database, and wait for it: %s", type(error).__name__)
            self._go_deaf()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        options = {"application_name": "melestra live", "tcp_user_timeout": 10_000, **self._connection()}
        async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            self._listening.set()
            while True:
                # On a fixed clock: a heartbeat that a notice could delay would betray that notice.
                pause = HEARTBEAT_SECONDS - monotonic() % HEARTBEAT_SECONDS
                async for notice in connection.notifies(timeout=pause):
                    self._pass_on(notice.payload)
                # A connection that has died in silence is found out only by using it.
                await connection.execute("SELECT 1")
                for stream in self._everyone():
                    stream.beat()

    def _pass_on(self, notice: str) -> None:
        campaign_id, _space, rest = notice.partition(" ")
        words = set(rest.split())
        for stream in self._streams.get(int(campaign_id), ()) if campaign_id.isdecimal() else ():
            stream.hear(words)
