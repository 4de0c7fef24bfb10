from django.db.models import QuerySet

from campaign.campaigns.catalogues import offered
from campaign.campaigns.models import Member
from campaign.items.models import Item


def items(member: Member) -> QuerySet[Item]:
    return offered(Item, member).prefetch_related("effect_rows")
