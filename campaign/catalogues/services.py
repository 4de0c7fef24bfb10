from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from campaign import live
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.catalogues import access
from campaign.catalogues.entries import places_of


def switch_on_only(member: Member, catalogue_ids: Collection[int]) -> None:
    """One that has gone back to draft keeps its switch, for when it is published again."""
    require_gm(member)
    offered = access.catalogues(member)
    member.campaign.catalogues.remove(*offered.exclude(pk__in=catalogue_ids))
    member.campaign.catalogues.add(*offered.filter(pk__in=catalogue_ids))


def tell_gms_who_use(entries: QuerySet[Any]) -> None:
    """An event would tell a player that an entry is in use in secret."""
    for campaign_id in {getattr(place, "campaign_id", 0) for place in places_of(entries)} - {0}:
        live.notify_gms(campaign_id)
