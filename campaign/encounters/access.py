from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Member
from campaign.encounters.models import Encounter


def encounters(member: Member) -> QuerySet[Encounter]:
    rows = Encounter.objects.filter(campaign_id=member.campaign_id)
    return rows.select_related("scene__adventure").prefetch_related("foes") if member.is_gm else rows.none()


def encounter(member: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(encounters(member), pk=encounter_id)
