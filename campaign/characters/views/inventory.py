"""Gear on a sheet and, with no character, in the party's stash."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.characters import access, gear, sheets, using
from campaign.characters.models import Character
from campaign.core.pages import SUGGESTIONS, changed, page
from campaign.core.parsers import IDS, read_number, read_yes_no
from campaign.core.search import matching
from campaign.core.templatetags import folds
from campaign.game.gear import read_gear, read_quantity
from campaign.items.access import items
from campaign.items.models import CHARGES


def receivers(request: HttpRequest, member: Member) -> list[Character]:
    """Only an open menu names them."""
    return list(access.party(member)) if folds.PARAMETER in request.GET else []


def gear_panel(request: HttpRequest, member: Member) -> dict[str, Any]:
    """What characters/gear_row.html and characters/stash.html need."""
    return {
        "stash": sheets.stash(member),
        "receivers": receivers(request, member),
        "may": access.gear_rights(member),
    }


def found_gear(request: HttpRequest, member: Member) -> dict[str, Any]:
    """For a search that may start with a quantity, as "3 potions", and may be plain gear instead."""
    typed = request.GET.get("q", "")
    try:
        things = read_gear(typed)
    except ValidationError:
        things = []
    name, quantity = things[0] if len(things) == 1 else (typed, 1)
    found = list(matching(items(member), name)[:SUGGESTIONS])
    offer_plain = things and (not found or name != typed.strip())
    return {"items": found, "quantity": quantity, "plain": typed if offer_plain else ""}


def sent_quantity(request: HttpRequest) -> int | None:
    typed = request.POST.get("quantity", "").strip()
    return read_quantity(typed) if typed else None


def sent_receiver(request: HttpRequest, member: Member) -> Character | None:
    sent = request.POST.get("to", "")
    if not sent:
        raise ValidationError(_("Choose who gets it."))
    return gear.receiver(member, None if sent == gear.STASH else read_number(sent, IDS))


def _place(member: Member, character_id: int | None) -> str:
    if character_id is None:
        return reverse("party", args=[member.campaign_id], fragment="stash")
    return reverse("sheet", args=[member.campaign_id, character_id], fragment="gear")


def _stack(member: Member, character_id: int | None, lot_id: int) -> sheets.Stack:
    return sheets.stack(member, access.holder(member, character_id), lot_id)


@for_gms
def give(request: HttpRequest, member: Member, character_id: int | None = None) -> HttpResponse:
    holder = access.holder(member, character_id)
    if request.method != "POST":
        return page(request, "characters/give.html", {"sheet": holder, **found_gear(request, member)})
    item = read_row(request.POST.get("item", ""), items(member))
    identified = read_yes_no(request.POST.get("identified", "yes"))
    gear.give(member, holder, item, quantity=sent_quantity(request) or 1, identified=identified)
    return changed(request, _place(member, character_id))


@for_gms
@require_POST
def give_item(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    """From the item's own page."""
    item, to = get_object_or_404(items(member), pk=item_id), sent_receiver(request, member)
    identified = not read_yes_no(request.POST.get("unidentified", ""))
    gear.give(member, to, item, quantity=sent_quantity(request) or 1, identified=identified)
    return changed(request, reverse("item", args=[member.campaign_id, item_id]))


@for_members
@require_POST
def add(request: HttpRequest, member: Member, character_id: int | None = None) -> HttpResponse:
    gear.add_plain(member, access.holder(member, character_id), read_gear(request.POST.get("gear", "")))
    return changed(request, _place(member, character_id))


@for_members
@require_POST
def change(
    request: HttpRequest, member: Member, lot_id: int, character_id: int | None = None
) -> HttpResponse:
    stack, sent = _stack(member, character_id, lot_id), request.POST
    flags = ("equipped", "identified", "revealed") if character_id else ("identified", "revealed")
    changes: dict[str, Any] = {name: read_yes_no(sent[name]) for name in flags if name in sent}
    if "charges" in sent:
        changes["charges"] = read_number(sent["charges"], CHARGES)
    gear.change(member, stack, changes)
    return changed(request, _place(member, character_id))


@for_members
@require_POST
def take(request: HttpRequest, member: Member, lot_id: int, character_id: int | None = None) -> HttpResponse:
    gear.remove(member, _stack(member, character_id, lot_id), sent_quantity(request))
    return changed(request, _place(member, character_id))


@for_members
@require_POST
def use(request: HttpRequest, member: Member, lot_id: int, character_id: int) -> HttpResponse:
    using.use(member, _stack(member, character_id, lot_id))
    return changed(request, _place(member, character_id))


@for_members
@require_POST
def hand_over(
    request: HttpRequest, member: Member, lot_id: int, character_id: int | None = None
) -> HttpResponse:
    stack = _stack(member, character_id, lot_id)
    gear.hand_over(member, stack, sent_receiver(request, member), sent_quantity(request))
    return changed(request, _place(member, character_id))


@for_members
def description(
    request: HttpRequest, member: Member, lot_id: int, character_id: int | None = None
) -> HttpResponse:
    """Whole, where the sheet shows only its start."""
    item = sheets.known_item(_stack(member, character_id, lot_id).lots[0], secrets=member.is_gm)
    return render(
        request, "characters/description.html", {"item": item, "back": _place(member, character_id)}
    )
