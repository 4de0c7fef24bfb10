"""WhiteNoise serves static files from where they are installed, so nobody runs `collectstatic`.

That is also where Django would put a hash in each name, so here the hash goes in the query.
"""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


@cache
def _digest(name: str) -> str:
    path = finders.find(name)
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:12] if path and Path(path).is_file() else ""


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) + (f"?v={digest}" if (digest := _digest(name)) else "")


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = super().serve(static_file, request)
        # During an upgrade, another server's page may ask for another version. It gets ours, not to keep.
        if request.GET.get("v") == _digest(request.path_info.removeprefix(self.static_prefix)):
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        if request.path_info.endswith("_worker.js"):
            response["Service-Worker-Allowed"] = "/"
        return response
