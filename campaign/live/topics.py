"""News may say that it is about one topic only. A page can then ignore it, or redraw only some parts."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

HEADER = "X-Page-About"


class Topic(StrEnum):
    # Somebody else's roll or throw.
    LOG = "log"
    # Which rolls are asked of the viewer. For a GM, the calls and the log.
    CALLS = "calls"
    # The viewer's own answer to a call.
    ANSWER = "answer"
    # What the GM has put on the phones.
    SHOWN = "shown"
    # Whose turn it is, and the foes in sight.
    FIGHT = "fight"


def only_about(request: HttpRequest, known: Iterable[Topic]) -> set[str]:
    """All that a refresh has heard of. Empty if the view must draw its whole page."""
    topics = set(request.headers.get(HEADER, "").split())
    return topics if request.method == "GET" and topics <= set(known) else set()


def parts(request: HttpRequest, contexts: Mapping[str, Mapping[str, Any]]) -> HttpResponse:
    """By template. Each draws one element, which takes the place of the page's own with that id."""
    drawn = (render_to_string(name, dict(context), request) for name, context in contexts.items())
    return HttpResponse("".join(drawn), headers={"X-Page-Parts": "1"})
