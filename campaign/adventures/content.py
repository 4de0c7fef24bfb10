from collections.abc import Iterator
from typing import Annotated, TypedDict

from django.db.models.functions import Left
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaign.adventures import access
from campaign.adventures.models import MAX_SCENES, MAX_TREASURE, Adventure, PreparedCheck, Scene, Treasure
from campaign.adventures.services import change_scene, creature_checks, drop_stale_runs
from campaign.adventures.services.treasure import TreasureRecord
from campaign.campaigns.content import Found, Pictured, Search, Section
from campaign.campaigns.models import Member
from campaign.campaigns.search import EACH_KIND, by_name
from campaign.core import shapes
from campaign.core.fields import NAME_LENGTH
from campaign.core.quotas import Quota
from campaign.core.search import matches, matching
from campaign.game.gear import QUANTITY

# Of what a failure brings. Checks are matched outside the database, and there may be thousands.
SEARCHED_LENGTH = 300


def _find_scenes(member: Member, typed: str) -> Iterator[Found]:
    scenes = matching(access.scenes(member), typed)[:EACH_KIND]
    return (Found(it.pk, it.name, it.get_absolute_url(), it.adventure.name) for it in scenes)


def _find_checks(member: Member, typed: str) -> Iterator[Found]:
    """A creature's check leads to its card."""
    rows = access.checks(member).select_related(None).exclude(name="", on_failure="").defer("on_failure")
    for row in rows.annotate(gist=Left("on_failure", SEARCHED_LENGTH)):
        if matches(f"{row} {row.gist}", typed):
            card = row.creature_id and reverse("creature", args=[member.campaign_id, row.creature_id])
            yield Found(row.pk, str(row), card or row.get_absolute_url(), row.description)


class Share(TypedDict):
    name: Annotated[str, Meta(max_length=NAME_LENGTH)]
    quantity: Annotated[int, shapes.within(QUANTITY)]


def _find_treasure(member: Member, typed: str) -> Iterator[Found]:
    """Plain gear: a magic item is found as itself."""
    rows = access.treasure(member).filter(item=None)
    for pk, name, scene_id, scene in rows.values_list("pk", "name", "scene", "scene__name"):
        if matches(name, typed):
            yield Found(pk, name, reverse("scene", args=[member.campaign_id, scene_id]), scene)


SECTIONS = [
    Section(
        "adventures",
        Adventure,
        quota=Quota(1000, _("A campaign can have at most %(limit)s adventures.")),
        search=Search(
            "adventure", _("Adventure"), lambda it, typed: by_name(access.adventures(it), typed), rank=20
        ),
    ),
    Section(
        "scenes",
        Scene,
        "adventure__campaign",
        quota=Quota(MAX_SCENES, _("An adventure can have at most %(limit)s scenes.")),
        search=Search("scene", _("Scene"), _find_scenes, rank=40),
        pictures=Pictured(editable=access.scenes, change=change_scene),
        recheck=drop_stale_runs,
    ),
    Section(
        "treasure",
        Treasure,
        "scene__adventure__campaign",
        quota=Quota(MAX_TREASURE, _("There can be at most %(limit)s.")),
        # Format 1 takes this many, so a database may hold them.
        most_in_file=500,
        shapes={"shares": list[Share]},
        record=TreasureRecord,
        search=Search("treasure", _("Treasure"), _find_treasure, rank=62),
    ),
    Section(
        "prepared_checks",
        PreparedCheck,
        quota=Quota(10_000, _("A campaign can have at most %(limit)s prepared checks.")),
        part_of="creature",
        after_switching=creature_checks.after_switching,
        search=Search("check", _("Prepared check"), _find_checks, rank=55),
    ),
]
