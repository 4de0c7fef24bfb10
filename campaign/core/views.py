"""Error pages. A script gets the bare message, which the page shows, and the API gets it as JSON."""

import math

from django.conf import settings
from django.core.exceptions import (
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaign.core.pages import is_scripted

_TITLES = {
    403: gettext_lazy("Not allowed"),
    404: gettext_lazy("Not found"),
    413: gettext_lazy("Too large"),
    429: gettext_lazy("One moment"),
}


class TooOftenError(Exception):
    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "Too many tries. Wait %(count)s minute, and try again.",
            "Too many tries. Wait %(count)s minutes, and try again.",
            minutes,
        )
        super().__init__(message % {"count": minutes})
        self.seconds = seconds


def refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if is_scripted(request):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "error.html", {"title": _TITLES.get(status), "message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return too_large(request)
    return refusal(request, 400, _("The request was damaged, so nothing was changed."))


def size_limits() -> str:
    message = _(
        "That is too large, so nothing was changed. The limit is %(text)s MB, or %(file)s MB for a file sent "
        "while signed in."
    )
    sizes = {"text": settings.DATA_UPLOAD_MAX_MEMORY_SIZE, "file": settings.LARGEST_UPLOAD}
    return message % {name: f"{size / 2**20:,.4g}" for name, size in sizes.items()}


def too_large(request: HttpRequest) -> HttpResponse:
    # In the API, all bad input is 400.
    return refusal(request, 400 if request.path_info.startswith("/api/") else 413, size_limits())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, str(exception) or _("You are not allowed to do that."))


def signed_out(request: HttpRequest) -> HttpResponse:
    return refusal(request, 401, _("You are signed out, so nothing was changed."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    # A browser that has dropped its cookies fails this check before that of its sign-in.
    closed = request.resolver_match and getattr(request.resolver_match.func, "login_required", True)
    if is_scripted(request) and closed and not request.user.is_authenticated:
        return signed_out(request)
    return refusal(request, 403, _("This page has gone stale. Copy what you typed, reload it and try again."))


class GoneError(Http404):
    """Its message is shown, so it must be the same for what is missing and for what is forbidden."""


def why_missing(error: Exception) -> str:
    if isinstance(error, GoneError):
        return str(error)
    return _("There is nothing here. It may have been deleted, or not be yours to see.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 404, why_missing(exception))


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(request, 500, _("Something went wrong on the server. Please try again."))


def failure(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """As `refusal`, but a page is drawn without the request, whose session may be what failed."""
    if request.path_info.startswith("/api/") or is_scripted(request):
        return refusal(request, status, message)
    return HttpResponse(render_to_string("error.html", {"message": message}), status=status)
