"""One address and one template serve both a page and its live parts."""

from typing import Any

from django.db.models import Model
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.middleware import HtmxDetails

PAGE_SIZE = 50
SUGGESTIONS = 8


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def is_page_form(request: HttpRequest) -> bool:
    """From the page's own script: a form, sent so that a failure leaves the page standing, or a refresh."""
    return "X-Page-Form" in request.headers


def is_scripted(request: HttpRequest) -> bool:
    return is_htmx(request) or is_page_form(request)


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. An empty POST is still a POST."""
    return request.POST if request.method == "POST" else None


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page, or for htmx its `live` partial: what changes as its form is typed in."""
    return render(request, f"{template}#live" if is_htmx(request) else template, context)


def autosaved(request: HttpRequest, form: BaseForm, row: Model) -> HttpResponse | None:
    """Ends a save of a form that saves as it is typed in. None where the whole page is to be drawn."""
    if form.is_bound and is_htmx(request):
        return render(request, "components/autosaved.html", {"form": form})
    return redirect(row) if form.is_valid() else None


def changed(request: HttpRequest, to: str) -> HttpResponse:
    """Ends an action. With scripts the page stays, and refreshes itself."""
    return HttpResponse(status=204) if is_scripted(request) else redirect(to)
