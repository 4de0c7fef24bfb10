from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.catalogues.entries import offered
from campaign.creatures.models import Creature


def creatures(member: Member) -> QuerySet[Creature]:
    return offered(Creature, member)
