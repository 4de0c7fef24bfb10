"""A creature's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.adventures.access import cards
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.creatures.access import creatures
from campaign.table import access, timeline


@for_gms
def creature_page(request: HttpRequest, member: Member, creature_id: int) -> HttpResponse:
    creature = get_object_or_404(cards(member), pk=creature_id)
    context = {
        "creature": creature,
        "offered": creatures(member).filter(pk=creature_id).exists(),
        "calls": access.open_calls(member, among=()),
        "rolls": timeline.latest(member),
    }
    return render(request, "creatures/creature.html", context)
