"""Duplicating plans, within a campaign or into another that the same person runs."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction

from campaign.adventures import access, services
from campaign.adventures.models import Adventure, Scene
from campaign.campaigns.models import Member
from campaign.catalogues.models import copy_name
from campaign.catalogues.services import create_entry
from campaign.encounters.models import Encounter
from campaign.encounters.services import create_encounter
from campaign.items.access import items
from campaign.items.models import Item


def copy_encounter(target: Member, encounter: Encounter, *, rename: bool = True) -> Encounter:
    """In another campaign it is rated against that campaign's party."""
    plan = encounter.plan()
    if target.campaign_id != encounter.campaign_id:
        plan = replace(plan, party_members=None, foes=[{**foe, "creature": None} for foe in plan.foes])
    elif rename:
        plan = replace(plan, name=copy_name(encounter.name))
    return create_encounter(target, **asdict(plan))


def _item_facts(item: Item) -> dict[str, Any]:
    facts = {name: getattr(item, name) for name in ("name", "appearance", "description", "armour", "sample")}
    return facts | {"effects": [effect.as_dict() for effect in item.effects]}


def _item_in(target: Member, item: Item) -> Item:
    """The item as the target campaign has it: the same one, one exactly like it, or a new copy."""
    if item.campaign_id in (None, target.campaign_id):
        return item
    facts = _item_facts(item)
    alike = (other for other in items(target).filter(name=item.name) if _item_facts(other) == facts)
    return next(alike, None) or create_entry(Item, target, **facts)


@transaction.atomic
def copy_scene(target: Member, scene: Scene, adventure: Adventure) -> Scene:
    """Within its own adventure the copy follows the original; in another it comes last."""
    beside = adventure.pk == scene.adventure_id
    copy = services.add_scene(
        target,
        adventure,
        name=copy_name(scene.name) if beside else scene.name,
        read_aloud=scene.read_aloud,
        gm_notes=scene.gm_notes,
        rest=scene.rest,
        encounter=scene.encounter and copy_encounter(target, scene.encounter, rename=beside),
        treasure=[_item_in(target, row.item) for row in scene.treasure.all()],
    )
    for check in scene.checks.all():
        services.create_check(target, scene=copy, name=check.name, check=check.roll_check, dice=check.dice)
    if beside:
        services.move_scene(target, copy, scene.position + 1)
    return copy


@transaction.atomic
def copy_adventure(target: Member, adventure: Adventure) -> Adventure:
    name = copy_name(adventure.name) if target.campaign_id == adventure.campaign_id else adventure.name
    copy = services.create_adventure(target, name=name, level=adventure.level, gm_notes=adventure.gm_notes)
    for scene in access.with_contents(adventure.scenes.all()):
        copy_scene(target, scene, copy)
    return copy
