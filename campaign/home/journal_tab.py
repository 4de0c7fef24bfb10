"""The journal tab of a player's phone. It is a page of its own, so that a sheet need not load it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.characters import sheets
from campaign.evenings.access import evenings, next_evening
from campaign.evenings.story import heading
from campaign.journal import access, known, shown
from campaign.table.seat import seat_of

MOST_CARDS, MOST_ROWS = 3, 8


@for_members
def journal_tab(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    """A GM gets the pages that the character knows."""
    character = sheets.load(member, character_id)
    if member.is_gm:
        return redirect(f"{reverse('journal', args=[member.campaign_id])}?who={character.pk}")
    sheet = sheets.sheet_of(character, member.campaign, secrets=False)
    latest = access.showings(member).order_by("-raised_at")[:MOST_ROWS]
    received = shown.once_each(shown.shown(member, latest, texts=True))
    cards = [it for it in received if it.is_new][:MOST_CARDS]
    rest = access.pages(member).defer("text", "gm_notes").exclude(pk__in=[it.page_id for it in cards])
    # A page that was written long ago and shown last time is recent too.
    lately = {it.page_id: it.raised_at for it in received}
    rows = {*rest.reverse()[:MOST_ROWS], *rest.filter(pk__in=lately)}
    newest = sorted(rows, key=lambda it: lately.get(it.pk, it.created_at), reverse=True)[:MOST_ROWS]
    context: dict[str, object] = {"sheet": sheet, "seat": seat_of(member, sheet), "cards": cards}
    # Tonight's evening has no recap yet, and the last one's is what a player wants at the table.
    stories = [heading(member, it) for it in evenings(member)[:2]]
    story = min(stories, key=lambda it: not it.recap, default=None)
    context |= {"story": story, "next": next_evening(member)}
    return render(request, "journal/tab.html", context | {"pages": known.listed(member, newest)})
