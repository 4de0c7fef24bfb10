"""One address and one template serve both a page and its live parts."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

PAGE_SIZE = 50
SUGGESTIONS = 8


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def is_page_form(request: HttpRequest) -> bool:
    """An ordinary form, which the page's script sends so that a failure leaves the page standing."""
    return "X-Page-Form" in request.headers


def is_scripted(request: HttpRequest) -> bool:
    return is_htmx(request) or is_page_form(request)


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. An empty POST is still a POST."""
    return request.POST if request.method == "POST" else None


def page(request: HttpRequest, template: str, context: dict[str, Any], part: str = "live") -> HttpResponse:
    """The whole page, or for htmx the part of it that the view names."""
    return render(request, f"{template}#{part}" if is_htmx(request) else template, context)


def changed(request: HttpRequest, to: str) -> HttpResponse:
    """Ends an action. With htmx the page stays, and its live parts fetch themselves anew."""
    return trigger_client_event(HttpResponse(status=204), "changed") if is_htmx(request) else redirect(to)
