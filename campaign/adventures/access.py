"""Plans are the GM's alone."""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from campaign.accounts.models import User
from campaign.adventures.models import Adventure, PreparedCheck, Scene, Treasure
from campaign.campaigns.access import campaigns_run_by
from campaign.campaigns.models import Member
from campaign.items.access import DESCRIPTIONS


def adventures(member: Member) -> QuerySet[Adventure]:
    rows = Adventure.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.none()


def adventure(member: Member, adventure_id: int) -> Adventure:
    return get_object_or_404(adventures(member), pk=adventure_id)


def adventures_run_by(user: User) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign__in=campaigns_run_by(user)).select_related("campaign")


def scenes(member: Member) -> QuerySet[Scene]:
    rows = Scene.objects.filter(adventure__campaign_id=member.campaign_id).select_related("adventure")
    return rows if member.is_gm else rows.none()


def scene(member: Member, scene_id: int) -> Scene:
    return get_object_or_404(scenes(member), pk=scene_id)


def with_contents(rows: QuerySet[Scene]) -> QuerySet[Scene]:
    """All that scenes hold, in a number of queries that does not grow with them."""
    treasure = (
        Treasure.objects.select_related("item").defer(*DESCRIPTIONS).prefetch_related("item__effect_rows")
    )
    return rows.select_related("encounter").prefetch_related(
        "encounter__foes",
        Prefetch("checks", PreparedCheck.objects.select_related("condition")),
        Prefetch("treasure", treasure),
    )


def outline(adventure: Adventure) -> list[Scene]:
    """Its scenes with what its own page shows of them. To change or copy them, use `with_contents`."""
    treasure = Prefetch("treasure", Treasure.objects.select_related("item").defer(*DESCRIPTIONS))
    rows = adventure.scenes.select_related("encounter")
    return list(rows.prefetch_related("encounter__foes", "checks", treasure))


def checks(member: Member) -> QuerySet[PreparedCheck]:
    rows = PreparedCheck.objects.filter(campaign_id=member.campaign_id).select_related("scene__adventure")
    return rows if member.is_gm else rows.none()
