from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaign.campaigns.models import Member
from campaign.catalogues.access import entries
from campaign.items.models import Item

# A stored description may run to megabytes, and be held many times: rows that point at an item defer these.
DESCRIPTIONS = ("item__description", "item__description_en", "item__free_fields", "item__translations")


def items(member: Member) -> QuerySet[Item]:
    return entries(Item, member)


def known_items(member: Member) -> QuerySet[Item]:
    """A player knows those that are identified, on a sheet of theirs or in the stash.

    Each comes with the first such lot as its `known_id`, and that lot's `holder`. Of several with one name
    only the first is given, or a search would tell a ring from its cursed double.
    """
    if member.is_gm:
        return items(member)
    held = Item.objects.filter(possessions__character__player=member, possessions__identified=True)
    stashed = Item.objects.filter(stashed__campaign=member.campaign_id, stashed__identified=True)
    lots = [
        rows.filter(pk=OuterRef("pk")).annotate(lot=F(name)).order_by("lot")
        for rows, name in ((held, "possessions"), (stashed, "stashed"))
    ]
    own_lot, stashed_lot = (Subquery(it.values("lot")[:1]) for it in lots)
    known = Item.objects.filter(pk__in=held.values("pk").union(stashed.values("pk")))
    firsts = known.order_by("name", "name_en", own_lot, stashed_lot).distinct("name", "name_en")
    return Item.objects.filter(pk__in=firsts.values("pk")).annotate(
        known_id=Coalesce(own_lot, stashed_lot),
        holder=Subquery(lots[0].values("possessions__character")[:1]),
    )
