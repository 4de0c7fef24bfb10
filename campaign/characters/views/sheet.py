"""The sheet's roll panel and taps. Its page shows the table too, and so is in that app."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_members
from campaign.campaigns.history.views import history_page
from campaign.campaigns.models import Member
from campaign.characters import access, services, sheets
from campaign.characters.check_forms import FIRST_DICE, SheetCheckForm
from campaign.characters.check_names import READY_MADE as READY_MADE_NAMES
from campaign.characters.display import show_rating
from campaign.characters.models import Character
from campaign.characters.ready_made import ready_made
from campaign.core.pages import changed, is_htmx
from campaign.core.parsers import read_yes_no
from campaign.game import words
from campaign.game.counters import read_amount
from campaign.game.dice import dice_text
from campaign.items.cards import Excerpt
from rules import RollKind


def roll_panel(
    request: HttpRequest,
    member: Member,
    character: Character,
    excerpts: Mapping[int, Excerpt] | None = None,
) -> dict[str, Any]:
    sheet = sheets.sheet_of(character, member.campaign, secrets=member.is_gm, excerpts=excerpts)
    picked = request.GET.copy()
    blank = not (picked.get("attribute") or picked.get("preset"))
    if blank:
        picked.setdefault("kind", RollKind.ATTRIBUTE_CHECK)
        picked.setdefault("dice", dice_text(FIRST_DICE))
    form = SheetCheckForm(picked, sheet)
    context = {"sheet": sheet, "form": form, "blank": blank, "editable": access.editable(member)}
    if not form.is_valid():
        return context
    dice = form.cleaned_data["dice"]
    rating = sheet.rate(form.check, dice)
    if member.is_gm:
        known = sheets.sheet_of(character, member.campaign, secrets=False).rate(form.check, dice)
        context["known"] = known if known.value != rating.value else None
    return context | {"shown": show_rating(sheet.for_rules, form.check, dice, rating, warn=member.is_gm)}


@for_members
def rating(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    context = roll_panel(request, member, sheets.load(member, character_id))
    if is_htmx(request):
        return render(request, "characters/roll_swaps.html", context)
    return redirect(reverse("sheet", args=[member.campaign_id, character_id], query=request.GET))


@for_members
def list_changes(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    return history_page(request, member, access.character(member, character_id))


@for_members
@require_POST
def set_state(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.character(member, character_id)
    readers = {"exhaustion": words.EXHAUSTION.read, "present": read_yes_no}
    changes = {name: read(request.POST[name]) for name, read in readers.items() if name in request.POST}
    services.change_character(member, character, changes)
    return changed(request, f"{character.get_absolute_url()}#character")


@for_members
@require_POST
def count(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.character(member, character_id)
    sent = request.POST
    amount = read_amount(sent["step"], bare=1) if "step" in sent else read_amount(sent.get("amount", ""))
    services.count(member, character, sent.get("counter", ""), amount)
    return changed(request, f"{character.get_absolute_url()}#character")


@for_members
def print_sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    """As the character knows it, even for a GM: the page may well be handed to the player."""
    known = sheets.sheet_of(sheets.load(member, character_id), member.campaign, secrets=False)
    checks = ready_made(member.campaign)
    ratings = [(READY_MADE_NAMES[key], known.rate(check).value) for key, check in checks.items()]
    return render(request, "characters/print.html", {"sheet": known, "ratings": ratings})
