"""The pages of items and of creatures. Each app gives its form, which names its model."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.catalogues import access, services
from campaign.catalogues.filters import ListFilters
from campaign.catalogues.uses import parts_of, places_of
from campaign.core.pages import paginated, posted, saved
from campaign.core.text import fold
from campaign.game.dice import right_to_left

LISTED_FIELDS = 3


def _routes(model: Any) -> dict[str, str]:
    one = model._meta.model_name
    return {"page": one, "list": f"{one}s", "import": f"{one}s-import"} | {
        it: f"{one}-{it}" for it in ("new", "copy", "delete")
    }


def _listed_fields(entry: Any, asked: list[str]) -> list[tuple[str, str]]:
    first = set(map(fold, asked))
    rows = sorted(
        (it for it in entry.short_fields if it["value"]), key=lambda it: fold(it["name"]) not in first
    )
    return [
        (it["name"], right_to_left(it["value"]) if "ק" in it["value"] else it["value"])
        for it in rows[:LISTED_FIELDS]
    ]


@for_gms
def entry_list(request: HttpRequest, member: Member, model: Any, filters: type[ListFilters]) -> HttpResponse:
    chosen = filters(member, access.entries(model, member), request.GET)
    found = paginated(request, chosen.rows.defer(*model.LONG_TEXTS))
    rows = [(entry, _listed_fields(entry, chosen.fields)) for entry in found]
    offers = (
        []
        if chosen.narrowed or found.number > 1 or any(not it.site for it in found)
        else list(access.first_offers(member))
    )
    context = {"entries": found, "rows": rows, "filters": chosen, "offers": offers, "routes": _routes(model)}
    return render(request, f"{model._meta.app_label}/list.html", context)


@for_gms
def edit_entry(
    request: HttpRequest, member: Member, form_class: Any, entry_id: int | None = None
) -> HttpResponse:
    model = form_class.Meta.model
    entry = None if entry_id is None else get_object_or_404(access.entries(model, member), pk=entry_id)
    if entry:
        services.require_own(member, entry)
    form = form_class(posted(request), instance=entry or model(campaign=member.campaign))
    if not form.is_valid():
        used_in = entry and places_of(entry.as_queryset())
        context = {"form": form, "entry": entry, "used_in": used_in, "routes": _routes(model)}
        return render(request, f"{model._meta.app_label}/edit.html", context)
    if entry:
        services.change_entry(member, entry, form.changes)
    else:
        entry = services.create_entry(model, member, **form.cleaned_data)
    return saved(request, entry)


@for_gms
@require_POST
def copy_entry(request: HttpRequest, member: Member, model: Any, entry_id: int) -> HttpResponse:
    return redirect(
        services.copy_entry(member, get_object_or_404(access.entries(model, member), pk=entry_id))
    )


@for_gms
def delete_entry(request: HttpRequest, member: Member, model: Any, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(access.entries(model, member), pk=entry_id)
    services.require_own(member, entry)
    if request.method != "POST":
        parts = [row for _field, rows in parts_of(entry, member.campaign_id) for row in rows]
        context = {"entry": entry, "used_in": places_of(entry.as_queryset()), "parts": parts}
        return render(request, "campaigns/delete_entry.html", context)
    services.delete_entry(member, entry)
    return redirect(model._meta.app_label, member.campaign_id)


def entry_urls(form_class: Any, filters: type[ListFilters]) -> list[URLPattern]:
    model = form_class.Meta.model
    one, many = model._meta.model_name, model._meta.app_label
    return [
        path(f"{many}/", entry_list, {"model": model, "filters": filters}, many),
        path(f"{many}/new/", edit_entry, {"form_class": form_class}, f"{one}-new"),
        path(f"{many}/<int:entry_id>/edit/", edit_entry, {"form_class": form_class}, f"{one}-edit"),
        path(f"{many}/<int:entry_id>/copy/", copy_entry, {"model": model}, f"{one}-copy"),
        path(f"{many}/<int:entry_id>/delete/", delete_entry, {"model": model}, f"{one}-delete"),
    ]
