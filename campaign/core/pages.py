"""Shortcuts for the views of pages."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from campaign.core.search import matching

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


def paginated(
    request: HttpRequest, rows: QuerySet[Any], size: int = PAGE_SIZE, first: list[Any] | None = None
) -> "Page[Any]":
    """The page of rows that the address names, loaded. Most lists fit on one, and need no counting."""
    first = first or list(rows[: size + 1])
    listed = Paginator(rows if len(first) > size else first, size).get_page(request.GET.get("page"))
    listed.object_list = first[:size] if listed.number == 1 else list(listed)
    return listed


def suggestions(request: HttpRequest, rows: QuerySet[Any]) -> list[Any]:
    """For a search box that answers as it is typed in."""
    return list(matching(rows, request.GET.get("q", ""))[:SUGGESTIONS])


def autosaved(request: HttpRequest, form: BaseForm, row: Any) -> HttpResponse | None:
    """Ends a save of a form that saves as it is typed in. None where the whole page is to be drawn."""
    if form.is_bound and is_htmx(request):
        return render(request, "components/autosaved.html", {"form": form})
    return redirect(row) if form.is_valid() else None


def changed(request: HttpRequest, to: str) -> HttpResponse:
    """Ends an action. With scripts the page stays, and refreshes itself."""
    return HttpResponse(status=204) if is_scripted(request) else redirect(to)


def saved(request: HttpRequest, to: Any, *arguments: object) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(to, *arguments)


def full_link(request: HttpRequest, path: str) -> str:
    """A link to hand to someone else: at the site's public address, if it has one."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
