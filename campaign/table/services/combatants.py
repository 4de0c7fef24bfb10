"""What the GM does to one row of a fight, and to the order of the turns."""

from collections.abc import Mapping
from random import SystemRandom
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

import rules
from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.characters import services as characters
from campaign.characters.access import character, saved_conditions
from campaign.characters.models import ROUNDS
from campaign.core.fields import check_count
from campaign.core.parsers import read_number
from campaign.core.text import fold
from campaign.game import words
from campaign.game.counters import Amount, counted
from campaign.game.free_rows import MAX_FREE_ROWS, require_distinct_counters
from campaign.table.line_up import MAX_CONDITIONS, HeadCondition
from campaign.table.models import Fight
from campaign.table.roster import Roster, Row
from campaign.table.services import fights


def _roster(member: Member, fight: Fight) -> Roster:
    fights.require_running(member, fight)
    return Roster(fight, member.campaign)


def _require_foe(row: Row) -> None:
    if row.character:
        raise ValidationError(_("That is for foes. A character's state is on its sheet."))


@history.atomic()
def change(member: Member, fight: Fight, combatant_id: int, changes: Mapping[str, Any]) -> None:
    """Takes a `Combatant`'s own keys, and `place`, from 0, among the rows."""
    roster, changes = _roster(member, fight), dict(changes)
    row, line = roster.row(combatant_id), roster.line_up.all
    if row.character and "counters" in changes:
        sheet = character(member, row.character.pk)
        characters.change_character(member, sheet, {"counters": changes.pop("counters")})
    if "seen" in changes:
        roster.line_up.reveal([row.combatant], changes.pop("seen"))
    if "place" in changes:
        there = roster.rows[read_number(changes.pop("place"), range(len(roster.rows)))]
        line.insert(line.index(there.combatant), line.pop(line.index(row.combatant)))
    if changes.keys() - {"initiative"}:
        _require_foe(row)
    require_distinct_counters(changes)
    check_count(changes.get("conditions", ()), MAX_CONDITIONS, "conditions")
    if "name" in changes:
        row.combatant.number = 0
    for name, value in changes.items():
        setattr(row.combatant, name, value)
    if row.combatant.standing < 0:
        raise ValidationError(_("More foes cannot be down or fled than there are."))
    fights.save(member, roster)


def count(member: Member, fight: Fight, combatant_id: int, name: str, amount: Amount) -> None:
    """From the stored value, so that two blows at once both count."""
    row = _roster(member, fight).row(combatant_id)
    if row.character:
        characters.count(member, character(member, row.character.pk), name, amount)
    else:
        change(member, fight, combatant_id, {"counters": counted(row.counters, name, amount)})


def add_counter(member: Member, fight: Fight, combatant_id: int, name: str, value: int) -> None:
    """One that starts above 0 starts full."""
    counters = _roster(member, fight).row(combatant_id).counters
    new = {"name": name, "value": value, "maximum": value if value > 0 else None}
    check_count([*counters, new], MAX_FREE_ROWS, "counters")
    change(member, fight, combatant_id, {"counters": [*counters, new]})


def on_a_head(facts: Mapping[str, Any]) -> HeadCondition:
    """Players see no condition of a foe, and none outlasts the fight."""
    return {"name": facts["name"], "rounds": facts.get("rounds"), "effects": facts.get("effects", [])}


def condition_named(member: Member, name: str) -> HeadCondition:
    """A saved one, or one of the book's, comes with its effects. Any other name is a note."""
    if saved := saved_conditions(member).filter(name__iexact=name).first():
        return on_a_head(saved.facts())
    key = words.CONDITIONS.find(name)
    return on_a_head({"name": name, "effects": [characters.BOOK_CONDITIONS[key].as_dict()] if key else []})


def set_condition(
    member: Member, fight: Fight, combatant_id: int, name: str, condition: HeadCondition | None
) -> None:
    """In place of any of that name. None clears it."""
    held = _roster(member, fight).row(combatant_id).combatant.conditions
    others = [it for it in held if fold(it["name"]) != fold(name)]
    change(member, fight, combatant_id, {"conditions": [*others, condition] if condition else others})


def split(member: Member, fight: Fight, combatant_id: int, count: int) -> int:
    """Gives some of a horde's standing heads a row of their own, and returns its id."""
    roster = _roster(member, fight)
    horde = roster.row(combatant_id).combatant
    if horde.count == 1 or not horde.standing:
        raise ValidationError(_("Only a row of several heads, with some standing, can be split."))
    fights.require_room(roster)
    part = roster.line_up.split(horde, read_number(count, range(1, min(horde.standing + 1, horde.count))))
    fights.save(member, roster)
    return part.id


def remove(member: Member, fight: Fight, combatant_id: int) -> None:
    """For a foe that was never there. The marker steps back, so that the next turn is still the next."""
    roster = _roster(member, fight)
    row = roster.row(combatant_id)
    _require_foe(row)
    before = roster.all[: roster.all.index(row)]
    marks: dict[str, int | None] = {}
    if row is roster.acting:
        marks["turn"] = before[-1].id if before else None
    if row is roster.seen_acting:
        marks["seen_turn"] = next((it.id for it in reversed(before) if it.seen), None)
    roster.line_up.all.remove(row.combatant)
    fights.save(member, roster, **marks)


def sort(
    member: Member,
    fight: Fight,
    numbers: Mapping[int, int | rules.Throw | None],
    dice: rules.Throw | None = None,
    *,
    lowest_first: bool = False,
) -> None:
    """By each row's number, or its throw. `dice` are for those that have neither. Ties keep their order."""
    roster, sign = _roster(member, fight), 1 if lowest_first else -1
    for row in roster.rows:
        number = numbers.get(row.id, row.combatant.initiative)
        number = dice if number is None else number
        if isinstance(number, rules.Throw):
            number = number.total(number.throw(SystemRandom()))
        row.combatant.initiative = number
    roster.line_up.all.sort(key=lambda it: (it.initiative is None, sign * (it.initiative or 0)))
    fights.save(member, roster)


def pass_turn(member: Member, fight: Fight) -> None:
    """Skips whoever is out of the fight. Passing the last row begins the next round."""
    roster = _roster(member, fight)
    if waiting := roster.still_to_act():
        fights.save(member, roster, **roster.marking(waiting[0]))
    elif any(it.standing for it in roster.all):
        fights.change(member, fight, {"round": read_number(fight.next_round, ROUNDS)})
    else:
        raise ValidationError(_("Nobody is left standing to take a turn."))
