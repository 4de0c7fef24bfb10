"""Putting something before the players. It stays in their journal."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from campaign import live
from campaign.campaigns import content, history
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import require_gm
from campaign.journal import access, services
from campaign.journal.models import Page, Showing


@transaction.atomic
def show_page(member: Member, page: Page, characters: Collection[int] = ()) -> Showing:
    """With no characters, to everyone. Whoever knew the page before still does."""
    require_gm(member)
    to = set(characters)
    with services.watched(page):
        page.characters.add(*to)
        if not to:
            services.change_page(member, page, {"everyone": True})
    now = timezone.now()
    recent = page.showings.filter(everyone=not to, at__gt=now - access.AN_EVENING)
    repeats = (
        it for it in recent.prefetch_related("characters") if {c.pk for c in it.characters.all()} == to
    )
    if showing := next(repeats, None):
        Showing.objects.filter(pk=showing.pk).update(raised_at=now, standing=True)
        showing.put_away_by.clear()
    else:
        content.require_room(access.showings(member))
        showing = Showing.objects.create(
            campaign=member.campaign, page=page, everyone=not to, at=now, raised_at=now
        )
        showing.characters.set(to)
    history.playing(member)
    live.notify(member.campaign_id, _audience(showing))
    return showing


def _audience(showing: Showing) -> set[int]:
    players = Member.objects.filter(campaign_id=showing.campaign_id, role=PLAYER)
    if not showing.everyone:
        players = players.filter(characters__showings=showing)
    return set(players.values_list("pk", flat=True)) & access.readers(showing.page)
