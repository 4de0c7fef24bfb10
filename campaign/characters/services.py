import re
import time
from collections.abc import Collection
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.campaigns import comments, content, history
from campaign.campaigns import services as campaigns
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters import access, gear, records, sheets
from campaign.characters.models import (
    ROUNDS,
    Character,
    Condition,
    Held,
    SavedCondition,
    StoredCondition,
)
from campaign.core.parsers import read_number
from campaign.core.text import fold, quote
from campaign.game import words
from campaign.game.counters import Amount, counted
from campaign.game.free_rows import require_distinct_counters
from campaign.items.effects import Effect
from campaign.items.models import Item
from rules.modifiers import NEW_CURSE, NEW_POISON, PARTIAL_SHOCK

BOOK_CONDITIONS = {
    modifier.source: Effect(modifier.value, [str(kind) for kind in modifier.rolls])
    for modifier in (PARTIAL_SHOCK, NEW_CURSE, NEW_POISON)
}


def _tidy(member: Member, changes: dict[str, Any]) -> dict[str, Any]:
    require_distinct_counters(changes)
    if "skills" not in changes:
        return changes
    terms = member.campaign.skill_terms()
    return {
        **changes,
        "skills": {terms.learn(name): rank for name, rank in changes["skills"].items() if rank},
    }


@transaction.atomic
def create_character(member: Member, **fields: Any) -> Character:
    if not access.may_create(member):
        raise PermissionDenied(_("In this campaign only a GM makes characters."))
    content.require_room(Character.objects.filter(campaign=member.campaign))
    character = Character(campaign=member.campaign, player=None if member.is_gm else member)
    access.require_editable(member, character, fields)
    if member.is_gm:
        fields = comments.moved_to_notes(fields, "notes", "", "")
    for name, value in _tidy(member, fields).items():
        setattr(character, name, value)
    with records.CharacterRecord(character, member).watched():
        character.save()
    return character


def change_character(member: Member, character: Character, changes: dict[str, Any]) -> None:
    changes = _tidy(member, changes)
    access.require_editable(member, character, changes)
    if member.is_gm and "notes" in changes:
        changes = comments.moved_to_notes(changes, "notes", character.notes, character.gm_notes)
    history.change(member, character, changes, typed=("notes", "gm_notes"))


@history.atomic()
def answer_proposal(member: Member, character: Character, name: str, *, accept: bool) -> None:
    """Accepting adds the skill to the campaign's list, and gives this character the rank."""
    require_gm(member)
    asked = [it for it in character.proposed_skills if fold(it["name"]) == fold(name)]
    if not asked:
        raise ValidationError(
            {"skill": _("This sheet proposes no skill named “%(name)s”.") % {"name": quote(name)}}
        )
    changes: dict[str, Any] = {"proposed_skills": [it for it in character.proposed_skills if it not in asked]}
    if accept:
        campaigns.add_skills(member, [asked[-1]["name"]])
        changes["skills"] = character.skills | {it["name"]: it["rank"] for it in asked if it["rank"]}
    change_character(member, character, changes)


@transaction.atomic
def delete_character(member: Member, character: Character) -> None:
    """For good, with its history. Retiring is the way that can be undone."""
    require_gm(member)
    history.forget(member, character)
    with records.CharacterRecord(character, member).watched():
        character.delete()


def count(member: Member, character: Character, name: str, amount: Amount) -> None:
    """From the stored value, so that two people tapping at once both count."""
    counters = member.campaign.counters_of(character)
    change_character(member, character, {"counters": counted(counters, name, amount)})


def give(member: Member, character: Character, item: Item, **state: Any) -> Held:
    return gear.give(member, character, item, **state)


def change_possession(member: Member, lot: Held, changes: dict[str, Any]) -> None:
    gear.change(member, sheets.stack(member, lot.holder, lot.pk), changes)
    lot.refresh_from_db()


def take(member: Member, lot: Held) -> None:
    gear.remove(member, sheets.stack(member, lot.holder, lot.pk))


def check_duration(fields: dict[str, Any]) -> None:
    if fields.get("rounds") is not None and fields.get("until_encounter_ends"):
        message = _("A condition lasts for a number of rounds or until the encounter ends, not both.")
        raise ValidationError({"rounds": message})


def _with_one_duration(fields: dict[str, Any]) -> dict[str, Any]:
    """Giving one kind of duration drops the other."""
    if fields.get("rounds") is None:
        return {**fields, "rounds": None} if fields.get("until_encounter_ends") else fields
    check_duration(fields)
    return {**fields, "rounds": read_number(fields["rounds"], ROUNDS), "until_encounter_ends": False}


def _completed(fields: dict[str, Any]) -> dict[str, Any]:
    """One of the book's brings its own effect."""
    key = words.CONDITIONS.find(fields["name"])
    return _with_one_duration({"effects": [BOOK_CONDITIONS[key].as_dict()] if key else [], **fields})


def save_condition(member: Member, **fields: Any) -> SavedCondition:
    require_gm(member)
    content.require_room(member.campaign.saved_conditions.all())
    return history.make(member, SavedCondition(campaign=member.campaign, **_completed(fields)))


def bring_condition(member: Member, **fields: Any) -> SavedCondition:
    """One that comes with a creature's check. The history has no such checks, so an undo would take half."""
    require_gm(member)
    return SavedCondition.objects.create(campaign=member.campaign, **_completed(fields))


def inflict(member: Member, character: Character, facts: dict[str, Any]) -> None:
    require_gm(member)
    afflict(member, character, facts)


def afflict(member: Member, character: Character, facts: dict[str, Any]) -> None:
    """Whoever already has this very condition keeps the one, for the longer of the two counts of rounds."""
    alike = character.conditions.filter(**{name: it for name, it in facts.items() if name != "rounds"})
    if held := alike.filter(rounds__isnull=facts["rounds"] is None).first():
        history.change(member, held, {"rounds": held.rounds and max(held.rounds, facts["rounds"])})
    else:
        _add_condition(member, character, facts)


def add_condition(member: Member, character: Character, **fields: Any) -> Condition:
    require_gm(member)
    return _add_condition(member, character, fields)


def _add_condition(member: Member, character: Character, fields: dict[str, Any]) -> Condition:
    content.require_room(Condition.objects.filter(character=character))
    # By the clock, in microseconds: a gap between serial numbers would tell a player of a hidden one.
    condition = Condition(pk=time.time_ns() // 1000, character=character, **_completed(fields))
    return history.make(member, condition)


@history.atomic()
def add_book_condition(
    member: Member,
    character: Character,
    key: str,
    *,
    rounds: int | None = None,
    until_encounter_ends: bool = False,
    hidden: bool = False,
) -> Condition:
    """Shock is one condition however often it strikes; each curse or poison is a source of its own."""
    require_gm(member)
    label = words.CONDITIONS[key]
    lasts = {"rounds": rounds, "until_encounter_ends": until_encounter_ends}
    rows = [(words.CONDITIONS.label(row.name), row) for row in character.conditions.all()]
    if hidden:
        name = label if key == PARTIAL_SHOCK.source else _free_name(label, dict(rows))
        effects = [BOOK_CONDITIONS[key].as_dict()]
        return add_condition(member, character, name=name, hidden=True, effects=effects, **lasts)
    known = {name: row for name, row in rows if not row.hidden}
    if key == PARTIAL_SHOCK.source and label in known:
        change_condition(member, known[label], lasts)
        return known[label]
    name = _free_name(label, known)
    for taken, row in rows:
        # Namesakes count once. The hidden one gives way, since a "Curse 2" would tell the player of it.
        if taken == name and key != PARTIAL_SHOCK.source:
            history.change(member, row, {"name": _free_name(label, dict(rows))})
    return add_condition(member, character, name=name, effects=[BOOK_CONDITIONS[key].as_dict()], **lasts)


def _free_name(label: str, taken: Collection[str]) -> str:
    names = [label, *(f"{label} {place}" for place in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def book_key(name: str) -> str | None:
    """Which of the book's conditions this is, be it the first of its kind or "Curse 2"."""
    return words.CONDITIONS.find(re.sub(r" \d+$", "", name))


def change_condition(member: Member, condition: StoredCondition, changes: dict[str, Any]) -> None:
    require_gm(member)
    history.change(member, condition, _with_one_duration(changes))


def clear_condition(member: Member, condition: StoredCondition) -> None:
    require_gm(member)
    history.delete(member, condition)


def _timed_conditions(member: Member) -> QuerySet[Condition]:
    require_gm(member)
    rows = Condition.objects.filter(character__campaign_id=member.campaign_id).select_related("character")
    return rows.filter(Q(rounds__isnull=False) | Q(until_encounter_ends=True))


@history.atomic()
def pass_rounds(member: Member, passed: int) -> None:
    for condition in _timed_conditions(member).exclude(rounds=None):
        if condition.rounds and condition.rounds > passed:
            history.change(member, condition, {"rounds": condition.rounds - passed})
        else:
            history.delete(member, condition)


@history.atomic()
def end_encounter(member: Member) -> None:
    """Those counted in rounds end too, since nobody counts rounds between fights."""
    for condition in _timed_conditions(member):
        history.delete(member, condition)
