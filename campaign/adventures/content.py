from collections.abc import Iterator

from django.db.models.functions import Left
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.adventures import access
from campaign.adventures.models import MAX_SCENES, MAX_TREASURE, Adventure, PreparedCheck, Scene, Treasure
from campaign.adventures.services import change_scene, creature_checks, drop_stale_runs
from campaign.campaigns.content import Found, Pictured, Search, Section
from campaign.campaigns.models import Member
from campaign.campaigns.search import EACH_KIND, by_name
from campaign.core.quotas import Quota
from campaign.core.search import matches, matching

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
