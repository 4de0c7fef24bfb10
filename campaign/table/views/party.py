"""The GM's taps on one character or on all."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.characters import access
from campaign.characters.views.inventory import found_gear
from campaign.core.parsers import read_yes_no
from campaign.game import words
from campaign.table.condition_forms import GiveForm
from campaign.table.services.party import change_party
from campaign.table.views.rolls import to_table


@for_gms
@require_POST
def strike(request: HttpRequest, member: Member, character_id: int | None = None) -> HttpResponse:
    """With no character, everyone who is present."""
    sent = request.POST
    party = None if character_id is None else [access.character(member, character_id)]
    readers = {"exhaustion": words.EXHAUSTION.read, "collapsed": read_yes_no, "clear": words.CONDITIONS.read}
    asked: dict[str, Any] = {name: read(sent[name]) for name, read in readers.items() if name in sent}
    form = GiveForm(sent, member)
    change_party(member, party, condition=form.book, other=form.other(), **form.manner, **asked)
    return to_table(request, member)


@for_gms
def find_items(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"party": list(access.party(member)), **found_gear(request, member)}
    return render(request, "table/found_items.html", context)
