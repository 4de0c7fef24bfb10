"""An answer is taken from its thread as fast as it is made, and goes out as fast as the client reads."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from campaign.gateway.spools import Spool
from campaign.live.streaming import Message, Send

READER_PATIENCE = 120


class _Outbox:
    def __init__(self, spool: Spool) -> None:
        self.spool = spool
        self.head: Message | None = None
        self.whole = self.abandoned = False
        self.news = asyncio.Event()

    async def put(self, message: Message) -> None:
        """Neither waits nor fails: a2wsgi would leave the thread waiting."""
        if message["type"] == "http.response.start":
            self.head = message
        elif not self.abandoned:
            try:
                self.spool.append(message.get("body", b""))
                self.whole = not message.get("more_body")
            except OSError:
                self.abandoned = True
            self.news.set()

    async def deliver(self, send: Send) -> None:
        """Of an answer that is left unfinished, the server hangs up."""
        await self.news.wait()
        assert self.head
        sent, more = 0, True
        with suppress(TimeoutError):
            async with asyncio.timeout(READER_PATIENCE):
                await send(self.head)
            while more and not self.abandoned:
                if sent == self.spool.size and not self.whole:
                    self.news.clear()
                    await self.news.wait()
                    continue
                chunk = self.spool.chunk_at(sent)
                sent += len(chunk)
                more = sent < self.spool.size or not self.whole
                async with asyncio.timeout(READER_PATIENCE):
                    await send({"type": "http.response.body", "body": chunk, "more_body": more})
        self.abandoned = True


@asynccontextmanager
async def spooled(send: Send) -> AsyncIterator[Send]:
    """Gives a `send` that returns at once. Leaving the block waits for the client."""
    with closing(Spool()) as spool:
        outbox = _Outbox(spool)
        delivery = asyncio.create_task(outbox.deliver(send))
        try:
            yield outbox.put
            if outbox.head:
                await delivery
        finally:
            delivery.cancel()
