from collections.abc import Iterable

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Member
from campaign.encounters.models import Encounter
from rules import AdventureLevel


def encounters(member: Member) -> QuerySet[Encounter]:
    rows = Encounter.objects.filter(campaign_id=member.campaign_id)
    return rows.select_related("scene__adventure").prefetch_related("foes") if member.is_gm else rows.none()


def encounter(member: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(encounters(member), pk=encounter_id)


def adventure_levels(rows: Iterable[Encounter]) -> dict[int, AdventureLevel]:
    """Of those that are in an adventure, by id: every page must agree on `too_hard_for_adventure`."""
    placed = Encounter.objects.filter(pk__in=[row.pk for row in rows], scene__isnull=False)
    return {pk: AdventureLevel(it) for pk, it in placed.values_list("pk", "scene__adventure__level")}
