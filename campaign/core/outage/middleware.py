"""What a request is told when the database is out, or its disk is full."""

import sys
from collections.abc import Callable
from typing import Any

import psycopg
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from campaign.core import views
from campaign.core.outage.monitor import is_out

RETRY_AFTER_SECONDS = 5
# SQLSTATE prefixes: a broken connection, a lack of resources, a server that is stopping or starting.
_UNAVAILABLE = ("08", "53", "57P")


class OutageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if is_out():
            return _unavailable(request)
        response = self.get_response(request)
        failure = request.__dict__.pop("database_failure", None)
        return _unavailable(request, failure) if failure else response


@receiver(got_request_exception)
def _note_failure(request: HttpRequest | None, **details: Any) -> None:
    """Unlike `process_exception`, this also hears what other middleware raises, as in reading the session."""
    error = sys.exception()
    if request and isinstance(error, OperationalError | InterfaceError):
        state = getattr(error.__cause__, "sqlstate", None)
        if state is None or state.startswith(_UNAVAILABLE):
            request.__dict__["database_failure"] = error.__cause__ or error


def _unavailable(request: HttpRequest, failure: BaseException | None = None) -> HttpResponse:
    if isinstance(failure, psycopg.errors.DiskFull):
        message = _("The server's disk is full, so nothing was saved. Please tell whoever runs the site.")
    else:
        message = _("The site cannot reach its database just now. Please try again in a moment.")
    response = views.failure(request, 503, message)
    response["Retry-After"] = RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response
