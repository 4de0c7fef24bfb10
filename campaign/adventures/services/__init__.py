from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaign.adventures.glance import glance_at, glance_of
from campaign.adventures.models import (
    MAX_CREATURE_CHECKS,
    MAX_TREASURE,
    Adventure,
    PreparedCheck,
    Scene,
    Treasure,
)
from campaign.adventures.progress import follow_play
from campaign.campaigns import content, history
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters.gear import require_one_kind
from campaign.characters.stored_checks import columns
from campaign.core.fields import check_count
from campaign.core.models import update
from campaign.encounters.models import Encounter
from campaign.encounters.services import create_encounter
from campaign.items.models import Item


def create_adventure(member: Member, **fields: Any) -> Adventure:
    require_gm(member)
    content.require_room(Adventure.objects.filter(campaign=member.campaign))
    return Adventure.objects.create(campaign=member.campaign, **{"name": _("New adventure"), **fields})


def change_adventure(member: Member, adventure: Adventure, changes: dict[str, Any]) -> None:
    require_gm(member)
    update(adventure, changes)


def delete(member: Member, row: Adventure | Scene | PreparedCheck | Treasure) -> None:
    """A scene's encounter stays in the campaign's list."""
    require_gm(member)
    row.delete()


@transaction.atomic
def add_scene(member: Member, adventure: Adventure, **fields: Any) -> Scene:
    require_gm(member)
    taken = list(adventure.scenes.values_list("position", flat=True))
    content.require_room(adventure.scenes.all())
    name = _("Scene %(number)s") % {"number": len(taken) + 1}
    scene = Scene.objects.create(adventure=adventure, position=max(taken, default=0) + 1, name=name)
    change_scene(member, scene, fields)
    return scene


@transaction.atomic
def change_scene(member: Member, scene: Scene, changes: dict[str, Any]) -> None:
    require_gm(member)
    changes = dict(changes)
    if "treasure" in changes:
        _set_treasure(scene, changes.pop("treasure"))
    if "pictures" in changes:
        scene.pictures.set(changes.pop("pictures"))
    if "position" in changes:
        move_scene(member, scene, changes.pop("position"))
    if changes.get("encounter") and Scene.objects.filter(encounter=changes["encounter"]).exclude(pk=scene.pk):
        raise ValidationError(
            {"encounter": _("That encounter is in another scene. Duplicate it to use it twice.")}
        )
    if changes.get("played") or changes.get("skipped"):
        changes |= {"played": bool(changes.get("played")), "skipped": not changes.get("played")}
    marks = (scene.played, scene.skipped)
    update(scene, changes)
    if marks != (scene.played, scene.skipped):
        follow_play(scene.adventure)
    if changes.keys() & {"encounter", "rest"}:
        history.recheck(member.campaign_id)


def _set_treasure(scene: Scene, wanted: Sequence[Item | Treasure]) -> None:
    """Its magic items. One that it had keeps its quantity and who got it, and plain gear stays."""
    old = list(scene.treasure.exclude(item=None))
    if [it.item_id for it in old] == [isinstance(it, Item) and it.pk for it in wanted]:
        return
    rows = []
    for it in wanted:
        if isinstance(it, Treasure):
            rows.append(it)
        elif kept := next((row for row in old if row.item_id == it.pk), None):
            old.remove(kept)
            rows.append(kept)
        else:
            rows.append(Treasure(item=it))
    check_count([*rows, *scene.treasure.filter(item=None)], MAX_TREASURE, "treasure")
    # Ids give the order. As far as that allows a row keeps its own, which an undo of its giving needs.
    staying: list[int] = []
    for row in rows:
        if not row.pk or row.pk < max(staying, default=0):
            break
        staying.append(row.pk)
    scene.treasure.exclude(item=None).exclude(pk__in=staying).delete()
    for row in (new := rows[len(staying) :]):
        row.pk, row.scene = None, scene
    Treasure.objects.bulk_create(new)
    scene.refresh_from_db(fields=["treasure"])


def add_treasure(member: Member, scene: Scene, item: Item | None = None, **fields: Any) -> Treasure:
    require_gm(member)
    require_one_kind(item, fields.get("name", ""))
    content.require_room(scene.treasure.all())
    return Treasure.objects.create(scene=scene, item=item, **fields)


def move_scene(member: Member, scene: Scene, place: int) -> None:
    """Places count from 1. One past either end means that end."""
    require_gm(member)
    order = list(Scene.objects.filter(adventure_id=scene.adventure_id).exclude(pk=scene.pk))
    order.insert(max(place - 1, 0), scene)
    renumber(order)
    history.recheck(member.campaign_id)


def renumber(order: Iterable[Scene]) -> None:
    scenes = list(order)
    for position, scene in enumerate(scenes, start=1):
        scene.position = position
    Scene.objects.bulk_update(scenes, ["position"])


@transaction.atomic
def delete_scene(member: Member, scene: Scene) -> None:
    delete(member, scene)
    if scene.chapter:
        for heir in scene.adventure.scenes.filter(position=scene.position + 1, chapter=""):
            update(heir, {"chapter": scene.chapter})
    renumber(Scene.objects.filter(adventure_id=scene.adventure_id))
    history.recheck(member.campaign_id)


@transaction.atomic
def plan_encounter(member: Member, scene: Scene) -> Encounter:
    """The scene's encounter, made now if it has none."""
    encounter = scene.encounter or create_encounter(member, name=scene.name)
    change_scene(member, scene, {"encounter": encounter})
    return encounter


def acknowledge_run(member: Member, scene: Scene, acknowledged: bool) -> None:
    """Lets the run of hard fights that ends at this scene stand, until one of its bands changes."""
    rows, place = glance_at(member.campaign, scene)
    change_scene(member, scene, {"acknowledged_run": list(rows[place].run_bands) if acknowledged else []})


def _placed(member: Member, fields: dict[str, Any], row: PreparedCheck | None = None) -> dict[str, Any]:
    """Giving a check to a scene takes it from its creature, and the other way round."""
    scene, creature = fields.get("scene"), fields.get("creature")
    if scene and creature:
        raise ValidationError({"creature": _("A check is a scene's or a creature's, not both.")})
    others = member.campaign.prepared_checks.filter(creature=creature)
    if creature and not (row and row.creature == creature) and others.count() >= MAX_CREATURE_CHECKS:
        message = _("A creature can have at most %(limit)s checks.")
        raise ValidationError({"creature": message % {"limit": MAX_CREATURE_CHECKS}})
    return fields | {"scene": scene, "creature": creature} if scene or creature else fields


def drop_stale_runs(campaign_id: int) -> None:
    standing = Scene.objects.filter(adventure__campaign=campaign_id).exclude(acknowledged_run=[])
    for adventure in Adventure.objects.filter(pk__in=standing.values("adventure")).select_related("campaign"):
        for row in glance_of(adventure.campaign, adventure):
            if row.scene.acknowledged_run not in ([], row.run_bands):
                update(row.scene, {"acknowledged_run": []})


def create_check(member: Member, **fields: Any) -> PreparedCheck:
    require_gm(member)
    content.require_room(PreparedCheck.objects.filter(campaign=member.campaign))
    return PreparedCheck.objects.create(campaign=member.campaign, **columns(**_placed(member, fields)))


def change_check(member: Member, check: PreparedCheck, changes: dict[str, Any]) -> None:
    require_gm(member)
    if "check" in changes:
        changes = {"name": check.name_as(changes["check"]), **changes}
    update(check, columns(**_placed(member, changes, check)))
