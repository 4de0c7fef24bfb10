"""Plans are the GM's alone."""

from collections.abc import Iterable

from django.db.models import Prefetch, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.accounts.models import User
from campaign.adventures.models import Adventure, PreparedCheck, Scene, Treasure
from campaign.campaigns.access import campaigns_run_by
from campaign.campaigns.models import Member
from campaign.creatures.access import creatures
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter, Foe
from campaign.items.access import DESCRIPTIONS

MOST_CARDS = 200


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


def treasure(member: Member) -> QuerySet[Treasure]:
    rows = Treasure.objects.filter(scene__adventure__campaign=member.campaign_id)
    return rows.select_related("item").defer(*DESCRIPTIONS) if member.is_gm else rows.none()


def with_contents(rows: QuerySet[Scene]) -> QuerySet[Scene]:
    """All that scenes hold, in a number of queries that does not grow with them."""
    treasure = (
        Treasure.objects.select_related("item").defer(*DESCRIPTIONS).prefetch_related("item__effect_rows")
    )
    return rows.select_related("encounter").prefetch_related(
        "encounter__foes",
        "pictures",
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


def readable_creatures(member: Member) -> QuerySet[Creature]:
    """The bestiary, and those that have left it and are still in use."""
    ours = Q(campaign_id=member.campaign_id)
    foes = Foe.objects.filter(encounter__campaign_id=member.campaign_id)
    in_use = Q(pk__in=foes.values("creature")) | Q(pk__in=checks(member).values("creature"))
    rows = Creature.objects.filter(ours | Q(pk__in=creatures(member).values("pk")) | in_use)
    return rows if member.is_gm else rows.none()


def cards(member: Member) -> QuerySet[Creature]:
    """Each with this campaign's checks, since a creature of the site's may have any campaign's."""
    own = checks(member).select_related(None).select_related("condition")
    return readable_creatures(member).prefetch_related(Prefetch("checks", own))


def cards_in(member: Member, encounters: Iterable[Encounter | None]) -> list[Creature]:
    ids = list(dict.fromkeys(pk for it in encounters if it for pk in it.creature_names))[:MOST_CARDS]
    return sorted(cards(member).filter(pk__in=ids), key=lambda it: ids.index(it.pk))
