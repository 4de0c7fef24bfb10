"""The campaign's home: where we left off, the last evening, the party and the journal."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.campaigns.access import for_members, members
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.statements import compiled
from campaign.characters import sheets
from campaign.characters.access import may_create
from campaign.encounters.assessment import party_from, party_of
from campaign.encounters.track_record import track_record
from campaign.evenings import access as evenings
from campaign.evenings import story
from campaign.evenings.models import Evening
from campaign.home.first_steps import first_steps, next_step
from campaign.home.left_off import left_off
from campaign.journal import access as journal
from campaign.journal import known, shown
from campaign.journal.models import Page
from campaign.table.seat import seat_of

LATEST_EVENINGS, LATEST_ROLLS, LATEST_LINES, LATEST_PAGES = 4, 10, 12, 5


@for_members
def campaign_home(request: HttpRequest, member: Member) -> HttpResponse:
    party, stories = sheets.party_page(request, member), _latest_stories(member)
    context: dict[str, Any] = {
        "party": party,
        "stories": [(it, it.standing[-LATEST_LINES:]) for it in stories],
        "last": stories[-1] if stories else None,
        "next": evenings.next_evening(member),
        "pages": known.listed(member, _latest_pages(member)),
        "may_create": may_create(member),
    }
    if member.is_gm:
        fighters = party_of(member.campaign) if party.has_other_pages() else party_from(party)
        record = track_record(member)
        steps = [] if record else first_steps(member)
        context |= {"left_off": left_off(member, fighters), "track_record": record}
        context |= {"steps": steps, "next_step": next_step(steps)}
        context["waiting"] = list(members(member).filter(role=PLAYER, characters=None)) if steps else []
    else:
        context |= {"shown": shown.last(member), "seat": seat_of(member, loaded=party)}
    return render(request, "home/campaign.html", context)


@compiled(unread=("text", "gm_notes"))
def _latest_pages(member: Member) -> QuerySet[Page]:
    return journal.pages(member).order_by("-created_at")[:LATEST_PAGES]


@compiled()
def _latest_evenings(member: Member) -> QuerySet[Evening]:
    return evenings.evenings(member)[:LATEST_EVENINGS]


def _latest_stories(member: Member) -> list[story.Story]:
    """A stray roll or a glance at the table opens an evening too, and must not hide the last real one."""
    found = []
    for row in _latest_evenings(member):
        [told] = story.tell(member, [row], LATEST_ROLLS)
        if told.standing or told.recap:
            found.append(told)
            if told.number:
                break
    return found
