from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled_values
from campaign.encounters.models import Encounter
from rules import AdventureLevel


def encounters(member: Member) -> QuerySet[Encounter]:
    rows = Encounter.objects.filter(campaign_id=member.campaign_id)
    return rows.select_related("scene__adventure").prefetch_related("foes") if member.is_gm else rows.none()


def encounter(member: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(encounters(member), pk=encounter_id)


def adventure_levels(rows: Iterable[Encounter]) -> dict[int, AdventureLevel]:
    """Of those that are in an adventure, by id: every page must agree on `too_hard_for_adventure`."""
    return {pk: AdventureLevel(it) for pk, it in _levels(tuple(row.pk for row in rows))}


@compiled_values
def _levels(ids: tuple[int, ...]) -> QuerySet[Any, Any]:
    return Encounter.objects.filter(pk__in=ids, scene__isnull=False).values_list(
        "pk", "scene__adventure__level"
    )
