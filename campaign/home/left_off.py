"""Where the story stands, and what one tap goes on with."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery, prefetch_related_objects

import rules
from campaign.adventures.access import adventures
from campaign.adventures.access import scenes as scenes_of
from campaign.adventures.models import Adventure, Scene
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled, compiled_values
from campaign.encounters.display import ShownAssessment, show
from campaign.encounters.plans import Party
from campaign.pictures.models import Picture
from campaign.table.models import Stage
from campaign.table.services.scenes import scene_to_go_on_from


@dataclass(frozen=True)
class LeftOff:
    adventure: Adventure
    scene: Scene
    # Whether the table stands at that scene already.
    on_stage: bool
    chapter: str
    played: int
    total: int
    picture: int | None
    ahead: Scene | None
    shown: ShownAssessment | None


@compiled_values
def _staged(gm: Member) -> QuerySet[Any]:
    rows = Stage.objects.filter(campaign_id=gm.campaign_id, scene__adventure__archived=False)
    return rows.values_list("scene__adventure", "scene")


@compiled(
    "adventure",
    "encounter",
    unread=("read_aloud", "gm_notes", "adventure__gm_notes"),
    annotations=["picture"],
)
def _outline(gm: Member, adventure_id: int) -> QuerySet[Scene]:
    first = Picture.objects.filter(scenes=OuterRef("pk")).values("pk")[:1]
    return scenes_of(gm).filter(adventure=adventure_id).annotate(picture=Subquery(first))


def left_off(gm: Member, party: Party) -> LeftOff | None:
    """With no scene at the table, it is an adventure that is under way, or else the next one."""
    staged = next(iter(_staged(gm)), None)
    if not (found := staged or _next_scene(gm)):
        return None
    adventure_id, scene_id = found
    scenes = _outline(gm, adventure_id)
    if not (scene := next((it for it in scenes if it.pk == scene_id), None)):
        return None
    place = scenes.index(scene)
    later = [it for it in scenes[place + 1 :] if it.ahead]
    ahead = next((it for it in later if it.encounter_id), next(iter(later), None))
    return LeftOff(
        scene.adventure,
        scene,
        bool(staged),
        next((it.chapter for it in reversed(scenes[: place + 1]) if it.chapter), ""),
        sum(it.played for it in scenes),
        len(scenes),
        vars(scene)["picture"],
        ahead,
        _difficulty(gm, ahead, party) if ahead else None,
    )


def _next_scene(gm: Member) -> tuple[int, int] | None:
    rows = adventures(gm).filter(archived=False, scenes__played=False, scenes__skipped=False)
    adventure = (
        rows.exclude(status="finished")
        .alias(under_way=Q(status="playing"))
        .order_by("-under_way", "pk")
        .first()
    )
    scene = adventure and scene_to_go_on_from(gm, adventure)
    return (scene.adventure_id, scene.pk) if scene else None


def _difficulty(gm: Member, scene: Scene, party: Party) -> ShownAssessment | None:
    if not (encounter := scene.encounter):
        return None
    prefetch_related_objects([encounter], "foes")
    planned = encounter.plan().for_rules(party, rules.AdventureLevel(scene.adventure.level))
    return show(encounter, rules.assess(planned, gm.campaign.house_rules))
