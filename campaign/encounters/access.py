from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.campaigns.prepared import attach, only, prepared
from campaign.encounters.models import Encounter, Foe


def encounters(member: Member) -> QuerySet[Encounter]:
    rows = Encounter.objects.filter(campaign_id=member.campaign_id)
    return rows.select_related("scene__adventure").prefetch_related("foes") if member.is_gm else rows.none()


@prepared
def _encounter(member: Member, encounter_id: int) -> QuerySet[Encounter]:
    return encounters(member).filter(pk=encounter_id).prefetch_related(None)


@prepared
def _foes(encounter_ids: list[int]) -> QuerySet[Foe]:
    return Foe.objects.filter(encounter__in=encounter_ids)


def with_foes(rows: Sequence[Encounter]) -> Sequence[Encounter]:
    attach(rows, "foes", ((it.encounter_id, it) for it in _foes([row.pk for row in rows])))
    return rows


def encounter(member: Member, encounter_id: int) -> Encounter:
    return only(with_foes(_encounter(member, encounter_id)))
