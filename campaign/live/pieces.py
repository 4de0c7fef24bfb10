"""A page that refreshes itself names the pieces that it has, by their hashes, and is sent only the others.

The server remembers nothing, so any worker can answer. The answer is a JSON list, in the page's order:
`[hash, markup]` for a new piece, and `[start, end]` for a run of those that were named.
"""

import json
import re
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from hashlib import blake2b
from itertools import pairwise
from typing import Any
from zlib import crc32

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.deprecation import MiddlewareMixin

HEADER = "X-Page-Has"
HASH_LENGTH = 8
# Their hashes must fit in a header, of which a proxy takes 8 kB. static/js/pieces.js names at most 500.
USUAL_MOST = 300
# Where a piece ends depends on the markup there alone, so a change does not move the cuts after it.
_CUT = re.compile(rb"<(?:li|section|details|form|main|footer|nav|div [^>]*\bid=)[^>]*>")


def is_refresh(request: HttpRequest) -> bool:
    return request.method == "GET" and HEADER in request.headers


def split(page: bytes) -> Iterator[bytes]:
    cuts, stride = [it.start() for it in _CUT.finditer(page)], 1
    while len(cuts) > USUAL_MOST:
        stride *= 2
        cuts = [at for at in cuts if crc32(page[at : at + 200], stride) % 2]
    return (page[start:end] for start, end in pairwise([0, *cuts, len(page)]))


def changes(page: bytes, has: str) -> list[list[Any]]:
    named = [has[at : at + HASH_LENGTH] for at in range(0, len(has), HASH_LENGTH)]
    places = {name: place for place, name in enumerate(named)}
    answer: list[list[Any]] = []
    end = len(named)
    for piece in split(page):
        name = urlsafe_b64encode(blake2b(piece, digest_size=6).digest()).decode()
        if named[end : end + 1] == [name]:
            end = answer[-1][1] = end + 1
        elif name in places:
            end = places[name] + 1
            answer.append([end - 1, end])
        else:
            end = len(named)
            answer.append([name, piece.decode()])
    return answer


class PiecesMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        whole = response.status_code == 200 and not response.streaming
        if not (is_refresh(request) and whole and response["Content-Type"].startswith("text/html")):
            return response
        # A refresh draws no token, so the page's writes depend on the cookie.
        if settings.CSRF_COOKIE_NAME not in request.COOKIES:
            get_token(request)
        answer = changes(response.content, request.headers[HEADER])
        response.content = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
        response["Content-Type"] = "application/json"
        return response
