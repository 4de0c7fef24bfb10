"""Running an encounter. Every change goes through the history, and so can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

import rules
from campaign.adventures.models import Scene, Treasure
from campaign.adventures.services import treasure as hoards
from campaign.campaigns import history
from campaign.campaigns.models import Campaign, Edit, Member
from campaign.campaigns.services import require_gm
from campaign.characters import gear
from campaign.characters import services as characters
from campaign.characters.models import FOUND, Character
from campaign.core.fields import check_count
from campaign.core.markdown import public
from campaign.core.models import update
from campaign.core.parsers import read_number
from campaign.creatures.models import Creature
from campaign.encounters.assessment import party_of
from campaign.encounters.models import Encounter
from campaign.encounters.plans import Party, Plan
from campaign.game.errors import explained
from campaign.items.access import DESCRIPTIONS
from campaign.items.models import Item
from campaign.table.foes import standing
from campaign.table.line_up import MOST_FOE_ROWS
from campaign.table.models import Fight, Stage
from campaign.table.roster import Roster
from campaign.table.services import scenes, shown_text

NEW_FOE = {
    "name": "",
    "count": 1,
    "ranged": False,
    "exhaustion": "none",
    "down": 0,
    "fled": 0,
    "revealed": False,
}
MAX_ORDER = 100


def foe_row(foe: Mapping[str, Any]) -> dict[str, Any]:
    return {"tier": foe["tier"], **{name: foe.get(name, usual) for name, usual in NEW_FOE.items()}}


def assess(campaign: Campaign, fight: Fight, party: Party | None = None) -> rules.Assessment:
    party = party_of(campaign) if party is None else party
    plan = Plan.of(fight.plan)
    left = [foe | {"count": standing(foe)} for foe in fight.foes if standing(foe)]
    return rules.assess_fight(
        plan.for_rules(party),
        # Whatever party it was planned for, the one at the table is the one that fights it.
        replace(plan, foes=left, party_members=None, **fight.outside).for_rules(party),
        hint_given=fight.hint_given,
        house_rules=campaign.house_rules,
    )


@history.atomic()
def start(member: Member, encounter: Encounter | None = None, **changes: Any) -> Fight:
    require_gm(member)
    if scene := _scene_of(encounter):
        set_stage(member, {"scene": scene})
    plan = asdict(encounter.plan()) if encounter else {}
    present = [foe for foe in plan.get("foes", ()) if foe["present"]]
    plan["foes"] = [foe_row(foe) for foe in present]
    fields = {"name": plan.get("name") or _("Unplanned fight"), "foes": plan["foes"], **_checked(changes)}
    fight = Fight(campaign=member.campaign, encounter=encounter, plan=plan, **fields)
    if plan.get("purpose") == rules.Purpose.SURVIVE and "last_round" not in changes:
        fight.last_round = plan["last_round"]
    fight.outside = _outside(fight, {})
    _seat(member, fight, [] if "foes" in changes else [foe["creature"] for foe in present])
    result = assess(member.campaign, fight)
    fight.planned_band, fight.start_band = result.planned.band or "", result.now.band or ""
    history.make(member, fight)
    return fight


def _seat(member: Member, fight: Fight, creatures: list[int | None]) -> None:
    """`creatures` has the creature of each row of foes. Its heads start with its counters."""
    roster = Roster(fight, member.campaign)
    named = Creature.objects.filter(pk__in=filter(None, creatures)).only("counters", "translations")
    counters = {it.pk: it.shown_counters for it in named}
    for head in roster.line_up.heads if counters else ():
        head.creature = creatures[head.row or 0]
        head.counters = counters.get(head.creature or 0, [])
    for name, value in (roster.line_up.columns() | _marking(roster, fight.turn)).items():
        setattr(fight, name, value)


def _marking(roster: Roster, turn: int | None) -> dict[str, int | None]:
    if turn is not None and not roster.get(turn):
        raise ValidationError({"turn": _("This fight has no such combatant.")})
    return roster.marking(roster.get(turn))


def _scene_of(encounter: Encounter | None) -> Scene | None:
    return Scene.objects.filter(encounter=encounter).first() if encounter else None


def _checked(changes: Mapping[str, Any]) -> dict[str, Any]:
    checked = dict(changes)
    if "foes" in checked:
        checked["foes"] = [foe_row(foe) for foe in checked["foes"]]
        if any(standing(foe) < 0 for foe in checked["foes"]):
            raise ValidationError({"foes": _("More foes cannot be down or fled than there are.")})
    check_count(checked.get("foes", ()), rules.limits.MAX_ROWS, "foes")
    check_count(checked.get("order", ()), MAX_ORDER, "order")
    return checked


def _outside(fight: Fight, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Where the outside conditions will differ from the plan's."""
    plan, conditions = Plan.of(fight.plan), fight.conditions | dict(changes)
    with explained("party"):
        replace(plan, **conditions).for_rules()
    return {name: value for name, value in conditions.items() if value != getattr(plan, name)}


def require_running(member: Member, fight: Fight) -> None:
    require_gm(member)
    if fight.outcome:
        raise ValidationError(_("This encounter has ended."))


@history.atomic()
def change(member: Member, fight: Fight, changes: Mapping[str, Any]) -> None:
    """Each round that passes also counts down the conditions that last for rounds."""
    require_running(member, fight)
    checked = _checked(changes)
    if "outside" in checked:
        checked["outside"] = _outside(fight, checked["outside"])
    if "encounter" in checked and checked.pop("encounter") != fight.encounter:
        raise ValidationError({"encounter": _("An encounter that has started keeps its plan.")})
    roster, passed = Roster(fight, member.campaign), checked.get("round", fight.round) - fight.round
    if "foes" in checked:
        roster.line_up.replace_foes(checked.pop("foes"))
    if "turn" in checked and (turn := checked.pop("turn")) != fight.turn:
        checked |= _marking(roster, turn)
    elif passed > 0 and fight.turn:
        checked |= roster.marking(next((it for it in roster.all if it.standing), None), new_round=True)
    if passed > 0:
        roster.line_up.pass_rounds(passed)
    save(member, roster, **checked)
    if passed > 0:
        characters.pass_rounds(member, passed)


def save(member: Member, roster: Roster, **changes: Any) -> None:
    fight, changes = roster.fight, roster.line_up.columns() | changes
    for marker in ("turn", "seen_turn"):
        if not roster.line_up.get(changes.get(marker, getattr(fight, marker))):
            changes[marker] = None
    foes = changes["foes"]
    gathering = foes and foes != fight.foes and not fight.plan.get("foes") and fight.round == 1
    if gathering and all(standing(it) == it["count"] for it in foes):
        # An unplanned fight has started once its foes are all in.
        begun = Fight(plan=fight.plan, outside=fight.outside, foes=foes)
        changes["start_band"] = assess(member.campaign, begun).now.band or ""
    history.change(member, fight, changes)
    if roster.line_up.last_id != fight.last_combatant:
        update(fight, {"last_combatant": roster.line_up.last_id})


def require_room(roster: Roster) -> None:
    if len(roster.line_up.heads) >= MOST_FOE_ROWS:
        raise ValidationError(
            _("A fight can have at most %(limit)s rows of foes.") % {"limit": MOST_FOE_ROWS}
        )


def reinforce(member: Member, fight: Fight, foe: Mapping[str, Any]) -> int:
    """New heads at the end of the order, counted with their like. Returns the id of the first."""
    require_running(member, fight)
    roster, creature = Roster(fight, member.campaign), foe.get("creature")
    usual = (
        {"name": creature.shown_name, "tier": creature.tier, "ranged": creature.ranged} if creature else {}
    )
    new = foe_row({**usual, **foe})
    require_room(roster)
    line_up, keys = roster.line_up, ("name", "tier", "ranged", "exhaustion")
    like = (
        place
        for place, row in enumerate(line_up.foes)
        if all(row[key] == new[key] for key in keys) and row["count"] + new["count"] in rules.limits.HEADS
    )
    place = next(like, len(line_up.foes))
    if place == len(line_up.foes):
        line_up.foes.append(new)
        check_count(line_up.foes, rules.limits.MAX_ROWS, "foes")
    alike = {"creature": creature.pk, "counters": creature.shown_counters} if creature else {}
    heads = line_up.add(place, new["count"], **alike)
    line_up.reveal(heads, new["revealed"])
    save(member, roster)
    return heads[0].id


def mark(member: Member, fight: Fight, place: int, mark: str) -> None:
    """For a whole row of foes. `mark` is down, fled, back, more or reveal."""
    foes = [dict(row) for row in fight.foes]
    foe = foes[place]
    if mark == "reveal":
        foe["revealed"] = not foe["revealed"]
    elif mark == "more":
        foe["count"] = read_number(foe["count"] + 1, rules.limits.HEADS)
    elif mark == "back":
        gone = "down" if foe["down"] else "fled"
        foe[gone] = max(foe[gone] - 1, 0)
    else:
        foe[mark] += 1
    change(member, fight, {"foes": foes})


def delete(member: Member, fight: Fight) -> None:
    require_gm(member)
    history.delete(member, fight)


def treasure_of(fight: Fight) -> list[Treasure]:
    """What its scene has still to give."""
    scene = _scene_of(fight.encounter)
    rows = scene.treasure.select_related("item").defer(*DESCRIPTIONS) if scene else ()
    return [row for row in rows if row.left]


@history.atomic()
def end(
    member: Member,
    fight: Fight,
    *,
    exhaustion: Mapping[Character, str] | None = None,
    treasure: Iterable[tuple[Character | None, Item | Treasure, bool]] = (),
    **record: Any,
) -> None:
    """`record` has the outcome, and may have the rounds, notes, and whether it counts toward exhaustion."""
    require_running(member, fight)
    history.change(member, fight, record | {"collapsed": _collapsed_in(member, fight)})
    characters.end_encounter(member)
    for character in member.campaign.characters.filter(collapsed=True):
        characters.change_character(member, character, {"collapsed": False})
    for character, level in (exhaustion or {}).items():
        characters.change_character(member, character, {"exhaustion": level})
    for taker, prize, identified in treasure:
        if isinstance(prize, Treasure):
            hoards.give(member, prize, taker, identified=identified)
        elif planned := next((it for it in treasure_of(fight) if it.item_id == prize.pk), None):
            hoards.give(member, planned, taker, 1, identified=identified, equipped=True)
        else:
            gear.give(member, taker, prize, identified=identified, kind=FOUND)


def _collapsed_in(member: Member, fight: Fight) -> list[dict[str, Any]]:
    """Those who got up again before the end are in the history."""
    changes = history.entries(member).filter(at__gte=fight.started_at, undone=False, is_undo=False)
    edits = Edit.objects.filter(change__in=changes, model=Character._meta.label_lower, after__collapsed=True)
    fell = set(edits.values_list("row_id", flat=True))
    return [
        {"name": row.name, "seen": row.seen}
        for row in Roster(fight, member.campaign).rows
        if row.character and (row.character.collapsed or row.character.pk in fell)
    ]


@history.atomic()
def set_stage(member: Member, changes: dict[str, Any]) -> None:
    require_gm(member)
    stage, _new = Stage.objects.get_or_create(campaign=member.campaign)
    if public(changes.get("shown_text", "")).strip():
        shown_text.show(member, changes["shown_text"])
    elif "shown_text" in changes:
        shown_text.take_down(member)
    if "scene" in changes:
        scenes.move(member, stage.scene, changes["scene"])
        Stage.objects.filter(pk=stage.pk).update(scene=changes["scene"])
