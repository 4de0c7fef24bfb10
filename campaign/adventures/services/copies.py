"""Duplicating plans, within a campaign or into another that the same person runs."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from campaign.adventures import access, services
from campaign.adventures.models import Adventure, PreparedCheck, Scene, Treasure
from campaign.campaigns.models import Campaign, Member
from campaign.campaigns.services import change_campaign
from campaign.catalogues.models import AnyEntry, copy_name
from campaign.catalogues.services import create_entry
from campaign.characters.access import saved_conditions
from campaign.characters.models import SavedCondition
from campaign.characters.services import save_condition
from campaign.characters.stored_checks import columns_of
from campaign.core.fields import MAX_TERMS
from campaign.core.shapes import plain_fields
from campaign.core.text import quote
from campaign.creatures.access import creatures
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.plans import Row
from campaign.encounters.services import create_encounter
from campaign.items.access import items
from campaign.items.effects import Effect
from campaign.items.models import Item
from campaign.pictures.services import copy_to


@transaction.atomic
def copy_encounter(target: Member, encounter: Encounter, *, rename: bool = True) -> Encounter:
    """In another campaign it is rated against that campaign's party."""
    plan = encounter.plan()
    if target.campaign_id != encounter.campaign_id:
        used = Creature.objects.filter(pk__in=encounter.creature_names).order_by("pk")
        moved: dict[int | None, int] = {it.pk: _creature_in(target, encounter.campaign, it).pk for it in used}
        foes: list[Row] = [{**foe, "creature": moved.get(foe["creature"])} for foe in plan.foes]
        plan = replace(plan, party_members=None, foes=foes)
    elif rename:
        plan = replace(plan, name=copy_name(encounter.name))
    return create_encounter(target, **asdict(plan))


def _bring_terms(target: Member, **named: Iterable[str]) -> None:
    """Skills and tags. Left out of the campaign's lists, they could be on no sheet and in no effect there."""
    known = {"skills": target.campaign.skill_terms(), "tags": target.campaign.tag_terms()}
    for kind, names in named.items():
        if new := [name for name in names if name and not known[kind].find(name)]:
            if len([*known[kind], *new]) > MAX_TERMS:
                message = _(
                    "That campaign has no room for the skill or tag “%(name)s”, so nothing was copied."
                )
                raise ValidationError(message % {"name": quote(new[-1])})
            change_campaign(target, {kind: [*known[kind], *new]})


def _bring_effects_terms(target: Member, source: Campaign, effects: Iterable[Effect]) -> None:
    """Players read the lists, so a name that was in none, and may be a curse's, stays out."""
    skills, tags = source.skill_terms(), source.tag_terms()
    for effect in effects:
        _bring_terms(target, skills=filter(skills.find, effect.skills), tags=filter(tags.find, effect.tags))


def _condition_in(target: Member, condition: SavedCondition) -> SavedCondition:
    if condition.campaign_id == target.campaign_id:
        return condition
    _bring_effects_terms(target, condition.campaign, condition.effect_list())
    facts = condition.facts()
    return saved_conditions(target).filter(**facts).first() or save_condition(target, **facts)


def _copy_check(target: Member, check: PreparedCheck, **place: Any) -> None:
    if check.campaign_id != target.campaign_id:
        _bring_terms(target, skills=[check.skill], tags=check.tags)
    condition = check.condition and _condition_in(target, check.condition)
    services.create_check(target, **columns_of(check) | {"condition": condition}, **place)


def _copy_entry(target: Member, entry: AnyEntry, facts: dict[str, Any]) -> AnyEntry:
    picture = entry.picture and copy_to(target, entry.picture)
    return create_entry(type(entry), target, **facts, picture=picture)


def _creature_in(target: Member, source: Campaign, creature: Creature) -> Creature:
    """The site's own, one exactly like it, or a new copy; with whichever of its checks it lacks there."""
    there = creature
    if not creature.site:
        names = ("name", "name_en", "tier", "ranged", "tags", "notes", "sample", *Creature.STATISTICS)
        names += ("notes_en", "translations")
        facts = {name: getattr(creature, name) for name in names}
        there = creatures(target).filter(**facts).first() or _copy_entry(target, creature, facts)
    known = [_check_facts(it) for it in access.checks(target).filter(creature=there)]
    for check in source.prepared_checks.filter(creature=creature):
        if _check_facts(check) not in known:
            _copy_check(target, check, creature=there)
    return there


def _check_facts(check: PreparedCheck) -> dict[str, Any]:
    return columns_of(check) | {"condition": check.condition and check.condition.facts()}


def _item_facts(item: Item) -> dict[str, Any]:
    facts = {it.name: getattr(item, it.name) for it in plain_fields(Item)}
    del facts["retired"], facts["search_text"]
    return facts | {"effects": [effect.as_dict() for effect in item.effects]}


def _item_in(target: Member, item: Item) -> Item:
    """The item as the target campaign has it: the same one, one exactly like it, or a new copy."""
    if item.campaign is None or item.campaign_id == target.campaign_id:
        return item
    _bring_effects_terms(target, item.campaign, item.effects)
    facts = _item_facts(item)
    alike = (other for other in items(target).filter(name=item.name) if _item_facts(other) == facts)
    return next(alike, None) or _copy_entry(target, item, facts)


def _fresh_treasure(target: Member, row: Treasure) -> Treasure:
    item = row.item and _item_in(target, row.item)
    return Treasure(item=item, name=row.name, quantity=row.quantity, identified=row.identified)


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
        pictures=[copy_to(target, it) for it in scene.pictures.all()],
        chapter="" if beside else scene.chapter,
        encounter=scene.encounter and copy_encounter(target, scene.encounter, rename=beside),
        treasure=[_fresh_treasure(target, row) for row in scene.treasure.all()],
    )
    for check in scene.checks.all():
        _copy_check(target, check, scene=copy)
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
