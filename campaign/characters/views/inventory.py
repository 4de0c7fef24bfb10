"""Giving, wearing, identifying and taking items."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.characters import access, services, sheets
from campaign.core.pages import changed, page, suggestions
from campaign.core.parsers import read_yes_no
from campaign.items.access import items


@for_gms
def give(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.character(member, character_id)
    if request.method != "POST":
        found = suggestions(request, items(member))
        return page(request, "characters/give.html", {"sheet": character, "items": found})
    item = read_row(request.POST.get("item", ""), items(member))
    services.give(member, character, item, identified=read_yes_no(request.POST.get("identified", "yes")))
    return changed(request, f"{character.get_absolute_url()}#gear")


@for_members
@require_POST
def change(request: HttpRequest, member: Member, character_id: int, possession_id: int) -> HttpResponse:
    possession = get_object_or_404(access.inventory(member, character_id), pk=possession_id)
    sent = [name for name in ("equipped", "identified", "revealed") if name in request.POST]
    services.change_possession(member, possession, {name: read_yes_no(request.POST[name]) for name in sent})
    return changed(request, f"{possession.character.get_absolute_url()}#gear")


@for_gms
@require_POST
def take(request: HttpRequest, member: Member, character_id: int, possession_id: int) -> HttpResponse:
    possession = get_object_or_404(access.inventory(member, character_id), pk=possession_id)
    services.take(member, possession)
    return changed(request, f"{possession.character.get_absolute_url()}#gear")


@for_members
def description(request: HttpRequest, member: Member, character_id: int, possession_id: int) -> HttpResponse:
    """Whole, where the sheet shows only its start."""
    possession = get_object_or_404(access.inventory(member, character_id), pk=possession_id)
    item = sheets.known_item(possession, secrets=member.is_gm)
    return render(request, "characters/description.html", {"item": item, "character_id": character_id})
