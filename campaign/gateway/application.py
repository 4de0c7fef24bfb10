"""A request gets a thread only once its body is whole. One that is cut short never reaches Django."""

import asyncio
from contextlib import closing
from enum import Enum, auto
from wsgiref.types import WSGIApplication

from a2wsgi import WSGIMiddleware
from django.conf import settings

from campaign.gateway import locks, responses
from campaign.gateway.spools import Spool
from campaign.live.streaming import Application, Message, Receive, Send

# A body may pause this long, and fall this far behind the slowest pace.
SENDER_PATIENCE = 30
SLOWEST_BYTES_A_SECOND = 2_000
HELD_BACK = "melestra.held_back"
GO_ON = 100
_FRAMING = (b"content-length", b"transfer-encoding")


class HeldBack(Enum):
    """Why Django gets a request without its body. `GatewayMiddleware` answers, in the sender's language."""

    LARGE = auto()
    LATE = auto()
    NO_ROOM = auto()
    BUSY = auto()


class Gateway:
    def __init__(self, site: WSGIApplication, threads: int) -> None:
        self.site: Application = WSGIMiddleware(locks.rerunnable(site), workers=threads)  # type: ignore[arg-type]
        self.lines = locks.Lines()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.site(scope, receive, send)
        async with responses.spooled(send) as answer:
            with closing(Spool()) as body:
                if await self._receive(scope, receive, answer, body):
                    whole = _with_length(scope, body.size)
                    if not await self.lines.run(lambda: self.site(whole, _reader(body), answer)):
                        await self._ask(HeldBack.BUSY, scope, answer)
        return None

    async def _receive(self, scope: Message, receive: Receive, answer: Send, body: Spool) -> bool:
        """False if the client has left, or has been refused."""
        clock = asyncio.get_running_loop().time
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        allowed, started, more = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, clock(), True
        while more or body.size > allowed:
            if (size := max(declared, body.size)) > allowed:
                if not await self._ask(HeldBack.LARGE, scope, answer, size):
                    return False
                allowed, started = settings.LARGEST_UPLOAD, clock()
                continue
            try:
                due = min(clock(), started + body.size / SLOWEST_BYTES_A_SECOND)
                async with asyncio.timeout_at(due + SENDER_PATIENCE):
                    message = await receive()
                if message["type"] != "http.request":
                    return False
                body.append(message.get("body", b""))
            except OSError as error:
                await self._ask(
                    HeldBack.LATE if isinstance(error, TimeoutError) else HeldBack.NO_ROOM, scope, answer
                )
                return False
            more = message.get("more_body", False)
        return True

    async def _ask(self, reason: HeldBack, scope: Message, answer: Send, size: int = 0) -> bool:
        """Whether Django says to go on. Anything else that it says is the answer."""
        go_on = False

        async def pass_on(message: Message) -> None:
            nonlocal go_on
            go_on |= message.get("status") == GO_ON
            if not go_on:
                await answer(message)

        await self.site({**_with_length(scope, size), HELD_BACK: reason}, _unreadable, pass_on)
        return go_on


def _with_length(scope: Message, size: int) -> Message:
    """Django would read a chunked body as empty."""
    headers = [pair for pair in scope["headers"] if pair[0] not in _FRAMING]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}


def _reader(body: Spool) -> Receive:
    position = 0

    async def receive() -> Message:
        nonlocal position
        chunk = body.chunk_at(position)
        position += len(chunk)
        return {"type": "http.request", "body": chunk, "more_body": position < body.size}

    return receive


async def _unreadable() -> Message:
    raise OSError("The body was held back")
