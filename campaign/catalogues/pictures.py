from collections.abc import Callable

from django.db.models import QuerySet

from campaign.campaigns.content import Pictured
from campaign.campaigns.models import Member
from campaign.catalogues.services import change_entry


def entry_pictures(entries: Callable[[Member], QuerySet]) -> Pictured:
    """A player sees an entry's picture only through what uses the entry."""

    def editable(member: Member) -> QuerySet:
        rows = entries(member).filter(campaign=member.campaign_id)
        return rows if member.is_gm else rows.none()

    return Pictured(editable=editable, change=change_entry)
