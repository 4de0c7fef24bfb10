"""The size of a compressed answer hints at what it says (BREACH). Django pads each one at random, and
an answer that may hold a credential is not compressed at all."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TYPES = ("text/html", "text/css", "text/javascript", "application/json")


def keep_uncompressed(request: HttpRequest) -> None:
    request.META["HTTP_ACCEPT_ENCODING"] = "identity"


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # A new token is the answer to a write. A download keeps its length, for the progress bar.
        shown = (
            request.method == "GET" and response.status_code == 200 and "Content-Disposition" not in response
        )
        if shown and response.get("Content-Type", "").startswith(TYPES):
            return super().process_response(request, response)
        return response
