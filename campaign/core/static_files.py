"""Static files, hashed and compressed in memory when first asked for.

Django's own storage does this in `collectstatic`, which needs a build step and a folder to write to.
"""

import gzip
import hashlib
import mimetypes
import posixpath
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from urllib.parse import unquote, urljoin

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import filepath_to_uri

FOREVER = "public, max-age=31536000, immutable"
_HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
_CSS_LINK = re.compile(r"""(?<=url\()(["']?)([^"'()]+)\1(?=\))""")
# Python's own table, since the system's differs between machines.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
}


@dataclass
class _File:
    name: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:12]

    @cached_property
    def hashed_name(self) -> str:
        stem, suffix = posixpath.splitext(self.name)
        return f"{stem}.{self.digest}{suffix}"

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


@cache
def _paths() -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            prefix = getattr(storage, "prefix", None) or ""
            paths.setdefault(posixpath.join(prefix, name), Path(storage.path(name)))
    return paths


@cache
def _file(name: str) -> _File:
    def hashed_link(link: re.Match[str]) -> str:
        target = unquote(urljoin(name, link[2]))
        return f'"{_url(target)}"' if target in _paths() else link[0]

    content = _paths()[name].read_bytes()
    if name.endswith(".css"):
        content = _CSS_LINK.sub(hashed_link, content.decode()).encode()
    return _File(name, content)


@cache
def _url(name: str) -> str:
    return f"{settings.STATIC_URL}{filepath_to_uri(_file(name).hashed_name if name in _paths() else name)}"


class HashedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return _url(name or "")


class StaticMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not request.path_info.startswith(settings.STATIC_URL) or request.method not in ("GET", "HEAD"):
            return None
        asked = request.path_info.removeprefix(settings.STATIC_URL)
        name = asked if asked in _paths() else _HASH.sub("", asked)
        if name not in _paths():
            return None
        file = _file(name)
        headers = {
            "Content-Type": _TYPES.get(posixpath.splitext(name)[1], "application/octet-stream"),
            # During an upgrade, another server's page may ask for another version. It gets ours, not to keep.
            "Cache-Control": FOREVER if asked == file.hashed_name else "no-cache",
            "ETag": f'W/"{file.digest}"',
            "Vary": "Accept-Encoding",
        }
        content = file.content
        if "gzip" in request.headers.get("Accept-Encoding", "") and len(file.compressed) < len(content):
            content, headers["Content-Encoding"] = file.compressed, "gzip"
        response = HttpResponse(content, headers={**headers, "Content-Length": len(content)})
        return get_conditional_response(request, etag=headers["ETag"], response=response)
