"""Calling, rolling, judging, and the log."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.adventures.access import checks
from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.characters import sheets
from campaign.characters.access import characters
from campaign.characters.check_forms import SheetCheckForm
from campaign.characters.check_names import READY_MADE
from campaign.core.pages import changed
from campaign.core.parsers import IDS, read_number, read_yes_no
from campaign.core.text import plain
from campaign.game.dice import TOTALS
from campaign.table import access, timeline
from campaign.table.forms import CallForm, LogForm
from campaign.table.services import rolls


def to_table(request: HttpRequest, member: Member) -> HttpResponse:
    """With `?go`, the button is on another page, and leads to the table with scripts too."""
    table = reverse("table", args=[member.campaign_id])
    return redirect(table) if "go" in request.GET else changed(request, table)


@for_gms
@require_POST
def call(request: HttpRequest, member: Member) -> HttpResponse:
    """An improvised check or, with `prepared`, a saved one. Either takes the form's choice of characters."""
    party = {character.pk: character for character in characters(member).filter(retired=False)}
    form = CallForm(request.POST, member.campaign, [(pk, character.name) for pk, character in party.items()])
    if "prepared" in request.POST:
        fields: dict[str, Any] = {"prepared": read_row(request.POST["prepared"], checks(member))}
        chosen = [read_row(pk, characters(member)) for pk in request.POST.getlist("characters")]
    else:
        form.require_valid()
        fields, chosen = form.saved_fields(), [party[pk] for pk in form.cleaned_data["characters"]]
    secrecy: dict[str, Any] = {name: read_yes_no(request.POST.get(name, "")) for name in ("blind", "hold")}
    rolls.call_for(member, chosen or None, **fields, **secrecy)
    return to_table(request, member)


@for_gms
@require_POST
def cancel(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    rolls.cancel(member, access.roll_call(member, call_id))
    return to_table(request, member)


@for_gms
@require_POST
def give_consequence(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    secretly = read_yes_no(request.POST.get("secretly", ""))
    rolls.give_consequence(member, access.roll_call(member, call_id), secretly=secretly)
    return to_table(request, member)


@for_gms
@require_POST
def dismiss(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    rolls.dismiss(member, access.roll_call(member, call_id))
    return to_table(request, member)


def _typed_total(request: HttpRequest) -> int | None:
    """A total that was typed is never rolled over, and an empty one never rolls by surprise."""
    typed = plain(request.POST.get("total", ""))
    return read_number(typed, TOTALS) if typed or "real" in request.POST else None


@for_members
@require_POST
def answer(request: HttpRequest, member: Member, call_id: int) -> HttpResponse:
    called = access.roll_call(member, call_id)
    if member.is_gm and "everyone" in request.POST:
        for character in called.characters.all():
            rolls.roll(member, called, character.pk)
    else:
        character = read_row(request.POST.get("character", ""), characters(member))
        rolls.roll(member, called, character.pk, _typed_total(request))
    return to_table(request, member)


@for_members
@require_POST
def roll_alone(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = sheets.load(member, character_id)
    sheet = sheets.sheet_of(character, member.campaign, secrets=False)
    form = SheetCheckForm(request.POST, sheet)
    form.fields["dice"].required = True
    form.require_valid()
    preset, key = form.cleaned_data["preset"], str(read_number(request.POST.get("after") or 0, IDS))
    fields = {
        "name": READY_MADE[preset] if preset else "",
        "check": form.check,
        "dice": form.cleaned_data["dice"],
    }
    rolls.roll_alone(member, character, total=_typed_total(request), key=f"after {key}", **fields)
    return changed(request, character.get_absolute_url())


@for_gms
@require_POST
def give_verdict(request: HttpRequest, member: Member, roll_id: int | None = None) -> HttpResponse:
    """With no roll named, every verdict that is held."""
    rows = access.rolls(member)
    for roll in rows.filter(held=True) if roll_id is None else [get_object_or_404(rows, pk=roll_id)]:
        rolls.give_verdict(member, roll)
    return to_table(request, member)


@for_gms
@require_POST
def another_try(request: HttpRequest, member: Member, roll_id: int) -> HttpResponse:
    rolls.grant_another_try(member, get_object_or_404(access.rolls(member), pk=roll_id))
    return to_table(request, member)


@for_members
def roll_log(request: HttpRequest, member: Member) -> HttpResponse:
    form = LogForm(request.GET, list(characters(member).values_list("pk", "name")))
    sources: list[QuerySet[Any]]
    rows, thrown = access.rolls(member), access.throws(member)
    if not form.is_valid():
        sources = [rows.none()]
    elif verdict := form.cleaned_data["verdict"]:
        held = verdict == "held"
        sources = [
            rows.filter(held=True) if held else access.with_verdict(member, rows, verdict == "success")
        ]
    else:
        sources = [rows, thrown]
    if character_id := form.cleaned_data.get("character"):
        sources = [it.filter(character=character_id) for it in sources]
    elif len(sources) > 1:
        sources += [access.creature_rolls(member), access.roll_calls(member).exclude(cancelled_at=None)]
    listed, told = timeline.page(request, member, sources)
    return render(request, "table/log.html", {"form": form, "entries": listed, "rolls": told})
