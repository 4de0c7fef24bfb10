"""The skills and tags that items name, and that a campaign may lack."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.campaigns.services import bring_terms
from campaign.items.models import Item, ItemEffect


def named_by(effects: QuerySet[ItemEffect]) -> dict[str, list[str]]:
    rows = list(effects.exclude(skills=[], tags=[]).order_by().values("skills", "tags").distinct())
    return {group: sorted({name for row in rows for name in row[group]}) for group in ("skills", "tags")}


def bring_for(member: Member, item: Item) -> None:
    """For an item that its player knows. Players read the lists, so a curse's words stay out."""
    known = [effect for effect in item.effects if not effect.hidden]
    skills, tags = ([name for it in known for name in getattr(it, group)] for group in ("skills", "tags"))
    bring_terms(member, skills=skills, tags=tags)


def after_switching(member: Member, on: Collection[int], off: Collection[int]) -> None:
    offered = ItemEffect.objects.filter(item__catalogue__in=on, item__retired=False, hidden=False)
    bring_terms(member, **named_by(offered))
