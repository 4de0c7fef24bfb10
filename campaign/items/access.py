from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.catalogues.entries import offered
from campaign.items.models import Item


def items(member: Member) -> QuerySet[Item]:
    return offered(Item, member).prefetch_related("effect_rows")
