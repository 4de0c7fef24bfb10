"""Server-sent events. A view authorises and returns; the open stream holds no thread or connection."""

import asyncio
import re
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.live.hub import Hub, Stream

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

# static/js/stream.js waits for this comment, which says that nothing will be missed from here on.
OPEN = b": open\nretry: 2000\n\n"
DATABASE_PATIENCE = 3
_ROUTE = re.compile(r"/campaigns/([0-9]{1,18})/events/$")
_STREAM = "melestra.stream"


def stream_response(request: HttpRequest, member_id: int, viewer_id: int, *, gm: bool) -> HttpResponse:
    """For the view that has authorised a stream. With no `Streams` around Django, the answer just ends."""
    scope: Any = request.META.get("asgi.scope", {})
    if stream := scope.get(_STREAM):
        stream.admit(member_id, viewer_id, gm=gm, page="X-Page-Form" in request.headers)
    # The header keeps nginx from holding events back.
    return HttpResponse("retry: 30000\n\n", "text/event-stream", headers={"X-Accel-Buffering": "no"})


class Streams:
    """Wraps the site. `on_stop` registers what to call when the server is told to stop."""

    def __init__(self, site: Application, hub: Hub, on_stop: Callable[[Callable[[], None]], None]) -> None:
        self.site, self.hub, self.on_stop = site, hub, on_stop

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        route = scope.get("method") == "GET" and _ROUTE.search(scope["path"])
        if not route:
            return await self.site(scope, receive, send)
        if not self.hub.started:
            self.on_stop(self.hub.stop)
        if not await self.hub.listening(DATABASE_PATIENCE):
            await send({"type": "http.response.start", "status": 503, "headers": [(b"retry-after", b"2")]})
            return await send(_body(b"", more=False))
        with self.hub.joined(int(route[1])) as stream:
            if await self._authorise(stream, {**scope, _STREAM: stream}, receive, send):
                await _pour(stream, receive, send)
        return None

    async def _authorise(self, stream: Stream, scope: Message, receive: Receive, send: Send) -> bool:
        """Lets a refusal through whole, and of an admission only the headers."""
        admitted = False

        async def pass_on(message: Message) -> None:
            nonlocal admitted
            if stream.names and message.get("status") == 200:
                admitted = True
                headers = [pair for pair in message["headers"] if pair[0] != b"content-length"]
                await send({**message, "headers": headers})
            elif not admitted:
                await send(message)

        await self.site(scope, receive, pass_on)
        return admitted


def _body(chunk: bytes, *, more: bool = True) -> Message:
    return {"type": "http.response.body", "body": chunk, "more_body": more}


async def _pour(stream: Stream, receive: Receive, send: Send) -> None:
    async def end_when_the_client_leaves() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        stream.end()

    leaving = asyncio.create_task(end_when_the_client_leaves())
    try:
        stream.hear(stream.heard_early)
        await send(_body(OPEN))
        while chunk := await stream.next_chunk():
            await send(_body(chunk))
        await send(_body(b"", more=False))
    finally:
        leaving.cancel()
