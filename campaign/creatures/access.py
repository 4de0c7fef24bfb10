from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.catalogues.access import entries
from campaign.creatures.models import Creature


def creatures(member: Member) -> QuerySet[Creature]:
    return entries(Creature, member)
