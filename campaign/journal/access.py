"""A player reads a page that is for everyone, for a character of theirs, or their own."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import PLAYER, Member
from campaign.journal.models import Page, Showing

# For this long a showing is new, and showing the same again is the same showing.
AN_EVENING = timedelta(hours=8)


def _written_by(member: Member) -> Q:
    """`anyone` has no account, and a GM's page has no author."""
    return Q(author=member.user_id or 0)


def pages(member: Member) -> QuerySet[Page]:
    rows = Page.objects.filter(campaign_id=member.campaign_id)
    if member.is_gm:
        return rows
    told = Page.characters.through.objects.filter(page=OuterRef("pk"), character__player=member)
    return rows.filter(Q(everyone=True) | _written_by(member) | Exists(told))


def page(member: Member, page_id: int) -> Page:
    return get_object_or_404(pages(member), pk=page_id)


def own_pages(member: Member) -> QuerySet[Page]:
    """Those that the member may change and delete."""
    return pages(member) if member.is_gm else pages(member).filter(_written_by(member))


def may_change(member: Member, row: Page) -> bool:
    return member.is_gm or row.author_id == (member.user_id or 0)


def readers(row: Page) -> set[int]:
    """The players who may read it, by member."""
    players = Member.objects.filter(campaign_id=row.campaign_id, role=PLAYER)
    if not row.everyone:
        players = players.filter(Q(user=row.author_id) | Q(characters__pages=row))
    return set(players.values_list("pk", flat=True))


def showings(member: Member) -> QuerySet[Showing]:
    """A player gets those that were meant for them, while they may still read the page."""
    rows = Showing.objects.filter(campaign_id=member.campaign_id)
    if member.is_gm:
        return rows
    mine = Showing.characters.through.objects.filter(showing=OuterRef("pk"), character__player=member)
    readable = pages(member).filter(pk=OuterRef("page"))
    return rows.filter(Q(everyone=True) | Exists(mine), Exists(readable))


def standing(member: Member) -> QuerySet[Showing]:
    """What is on the phones now, or on this player's, newest first."""
    rows = showings(member).filter(standing=True, raised_at__gt=Now() - AN_EVENING).order_by("-raised_at")
    return rows if member.is_gm else rows.exclude(put_away_by=member)


def texts_before_everyone(member: Member) -> QuerySet[Showing]:
    """What the API calls `shown_text`: it stands until it is replaced or taken down, however long."""
    rows = showings(member).filter(standing=True, everyone=True, page__everyone=True, page__from_table=True)
    return rows.exclude(page__text="").order_by("-raised_at")
