"""Refuses an oversized request by its Content-Length, before any of it is read."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaign.core.views import too_large


class SizeMiddleware(MiddlewareMixin):
    """Django limits what it reads into memory. Files it would write to disk without end, for anyone."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            size = int(request.META.get("CONTENT_LENGTH") or 0)
        except ValueError:
            return None  # Django then reads nothing
        if size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return None
        # The API checks a token before it reads a file.
        with_token = request.path_info.startswith("/api/") and "Authorization" in request.headers
        known = with_token or request.user.is_authenticated
        return None if known and size <= settings.LARGEST_UPLOAD else too_large(request)
