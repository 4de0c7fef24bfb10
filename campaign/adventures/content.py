from collections.abc import Iterator
from typing import Annotated, TypedDict

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaign.adventures import access, services
from campaign.adventures.models import MAX_SCENES, MAX_TREASURE, Adventure, PreparedCheck, Scene, Treasure
from campaign.adventures.services import change_scene, creature_checks, drop_stale_runs
from campaign.adventures.services.treasure import TreasureRecord
from campaign.campaigns.content import Found, Pictured, Search, Section, Texts
from campaign.campaigns.models import Member
from campaign.core import shapes
from campaign.core.fields import NAME_LENGTH
from campaign.core.quotas import Quota
from campaign.core.search import matches
from campaign.game.gear import QUANTITY


def _check_url(member: Member, check: PreparedCheck) -> str:
    """A creature's check leads to its card."""
    card = check.creature_id and reverse("creature", args=[member.campaign_id, check.creature_id])
    return card or check.get_absolute_url()


def _check_names(check: PreparedCheck) -> Iterator[str]:
    """One that is named after its roll has a name in each language."""
    for language in ("he", "en"):
        with translation.override(language):
            name = str(check)
        yield name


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
        search=Search("adventure", _("Adventure"), rank=20),
        texts=Texts(access.adventures, secret=("gm_notes",), linked=True, change=services.change_adventure),
    ),
    Section(
        "scenes",
        Scene,
        "adventure__campaign",
        quota=Quota(MAX_SCENES, _("An adventure can have at most %(limit)s scenes.")),
        search=Search("scene", _("Scene"), rank=40, detail=lambda it: it.adventure.name),
        texts=Texts(
            access.scenes,
            shared=("read_aloud",),
            secret=("gm_notes",),
            linked=True,
            words=lambda it: [it.chapter],
            change=change_scene,
        ),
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
        wrong_key=Treasure.wrong_key,
        record=TreasureRecord,
        search=Search("treasure", _("Treasure"), _find_treasure, rank=62),
    ),
    Section(
        "prepared_checks",
        PreparedCheck,
        quota=Quota(10_000, _("A campaign can have at most %(limit)s prepared checks.")),
        part_of="creature",
        after_switching=creature_checks.after_switching,
        search=Search("check", _("Prepared check"), rank=55, detail=lambda it: it.description),
        texts=Texts(
            access.checks,
            secret=("on_failure",),
            url=_check_url,
            names=_check_names,
            change=services.change_check,
        ),
    ),
]
