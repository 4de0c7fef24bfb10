"""The GM's taps on one row of a fight, and on the turns."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.core.fields import NameField
from campaign.core.parsers import IDS, read_number, read_yes_no
from campaign.game.counters import read_amount
from campaign.game.dice import read_throw
from campaign.game.free_rows import COUNTER
from campaign.table import access
from campaign.table.condition_forms import GiveForm
from campaign.table.models import Fight
from campaign.table.roster import Roster
from campaign.table.services import combatants, fights
from campaign.table.views.rolls import to_table
from rules import Throw, limits

GONE = range(limits.HEADS.stop)


def _fight(member: Member, fight_id: int) -> Fight:
    return get_object_or_404(access.fights(member), pk=fight_id)


@for_gms
@require_POST
def change(request: HttpRequest, member: Member, fight_id: int, combatant_id: int) -> HttpResponse:
    fight, sent = _fight(member, fight_id), request.POST
    if "remove" in sent:
        combatants.remove(member, fight, combatant_id)
    elif "act" in sent:
        fights.change(member, fight, {"turn": combatant_id})
    else:
        ranges = {"down": GONE, "fled": GONE, "place": IDS}
        changes: dict[str, Any] = {
            name: read_number(sent[name] or 0, allowed) for name, allowed in ranges.items() if name in sent
        }
        if "seen" in sent:
            changes["seen"] = read_yes_no(sent["seen"])
        if "up" in sent:
            changes |= {"down": 0, "fled": 0}
        combatants.change(member, fight, combatant_id, changes)
    return to_table(request, member)


@for_gms
@require_POST
def count(request: HttpRequest, member: Member, fight_id: int, combatant_id: int) -> HttpResponse:
    """A foe gets the counter that it lacks, so one from a tier button needs no setting up."""
    fight, sent = _fight(member, fight_id), request.POST
    row = Roster(fight, member.campaign).row(combatant_id)
    if "new_counter" in sent:
        full = read_number(sent.get("full") or 0, COUNTER)
        combatants.add_counter(member, fight, combatant_id, NameField().clean(sent["new_counter"]), full)
    elif row.counters:
        name = sent.get("counter") or row.counters[0]["name"]
        combatants.count(member, fight, combatant_id, name, read_amount(sent.get("amount", "")))
    else:
        name = next(iter(member.campaign.sheet_counters), _("Counter"))
        amount = read_amount(sent.get("amount", ""), bare=1)
        if amount.number < 0:
            raise ValidationError(_("This foe has no counter yet. Type what it starts with, such as =20."))
        combatants.add_counter(member, fight, combatant_id, name, amount.number)
    return to_table(request, member)


@for_gms
@require_POST
def condition(request: HttpRequest, member: Member, fight_id: int, combatant_id: int) -> HttpResponse:
    fight, sent = _fight(member, fight_id), request.POST
    if "clear" in sent:
        combatants.set_condition(member, fight, combatant_id, sent["clear"], None)
    elif facts := GiveForm(sent, member).condition():
        combatants.set_condition(member, fight, combatant_id, facts["name"], combatants.on_a_head(facts))
    return to_table(request, member)


@for_gms
@require_POST
def split(request: HttpRequest, member: Member, fight_id: int, combatant_id: int) -> HttpResponse:
    heads = read_number(request.POST.get("heads") or 1, limits.HEADS)
    combatants.split(member, _fight(member, fight_id), combatant_id, heads)
    return to_table(request, member)


@for_gms
@require_POST
def pass_turn(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    """The button names the turn that it ends, so that two GMs' taps pass one turn."""
    fight = _fight(member, fight_id)
    if request.POST.get("after", fight.moment) == fight.moment:
        combatants.pass_turn(member, fight)
    return to_table(request, member)


def _number_or_throw(typed: str) -> int | Throw | None:
    if any(char.isalpha() for char in typed):
        return read_throw(typed)
    return read_number(typed, COUNTER) if typed.strip() else None


@for_gms
@require_POST
def sort(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight, sent = _fight(member, fight_id), request.POST
    typed = {it.id: sent.get(f"number-{it.id}") for it in Roster(fight, member.campaign).rows}
    numbers = {key: _number_or_throw(text) for key, text in typed.items() if text is not None}
    dice = read_throw(sent.get("dice", "")) if sent.get("dice") or "afresh" in sent else None
    if "afresh" in sent:
        numbers = {key: None if isinstance(it, int) else it for key, it in numbers.items()}
    combatants.sort(member, fight, numbers, dice, lowest_first="lowest_first" in sent)
    return to_table(request, member)
