"""The GM's taps on one character or on all."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.characters import access, services
from campaign.core import words
from campaign.core.pages import SUGGESTIONS
from campaign.core.reading import read_number, read_yes_no
from campaign.core.search import matching
from campaign.items.access import items
from campaign.table.models import ROUNDS
from campaign.table.views.rolls import to_table


@for_gms
@require_POST
def strike(request: HttpRequest, member: Member, character_id: int | None = None) -> HttpResponse:
    """With no character, everyone who is present."""
    sent = request.POST
    present = access.characters(member).filter(retired=False, present=True)
    lasts = sent.get("lasts", "")
    rounds = None if lasts in ("", "encounter") else read_number(lasts, ROUNDS)
    for character in present if character_id is None else [access.character(member, character_id)]:
        if "exhaustion" in sent:
            services.change_character(
                member, character, {"exhaustion": words.EXHAUSTION.read(sent["exhaustion"])}
            )
        if "collapsed" in sent:
            services.change_character(member, character, {"collapsed": read_yes_no(sent["collapsed"])})
        if "condition" in sent:
            key = words.CONDITIONS.read(sent["condition"])
            services.add_book_condition(
                member, character, key, rounds=rounds, until_encounter_ends=lasts == "encounter"
            )
        if "clear" in sent:
            key = words.CONDITIONS.read(sent["clear"])
            for condition in character.conditions.all():
                if words.CONDITIONS.find(condition.name) == key:
                    services.clear_condition(member, condition)
    return to_table(request, member)


@for_gms
def find_items(request: HttpRequest, member: Member) -> HttpResponse:
    found = matching(items(member), request.GET.get("q", ""))[:SUGGESTIONS]
    party = access.characters(member).filter(retired=False)
    return render(request, "table/found_items.html", {"items": found, "party": party})
