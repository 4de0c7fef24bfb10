from typing import Annotated, NotRequired, TypedDict

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

import rules
from campaign.campaigns.content import Search, Section, Texts, Values
from campaign.campaigns.happenings import Chronicle
from campaign.campaigns.history import Record
from campaign.campaigns.models import Member
from campaign.characters.models import Character
from campaign.core import shapes
from campaign.creatures.models import Creature
from campaign.encounters.content import SHAPES as ENCOUNTER_SHAPES
from campaign.encounters.models import SIDE_COLUMNS, Encounter, Foe
from campaign.encounters.plans import Plan
from campaign.game.free_rows import Counted
from campaign.table import access, chronicles
from campaign.table.foes import standing
from campaign.table.line_up import Combatant
from campaign.table.models import CreatureRoll, Fight, Roll, RollCall, Stage, Throw, Visit
from campaign.table.records import FightRecord
from campaign.table.services.fights import MAX_ORDER
from rules import limits

Count = Annotated[int, shapes.within(range(2**15))]
FACES = shapes.rows(Count, limits.DICE_COUNT[-1])


class Line(TypedDict):
    kind: rules.LineKind
    source: str
    value: Counted
    decisive: bool
    beaten_by: str | None
    label: str
    note: str


class Lines(TypedDict):
    en: list[Line]
    he: list[Line]


class Names(TypedDict):
    en: str
    he: str


class Breakdown(TypedDict):
    rating: Counted
    success: bool
    lines: Lines


class Place(TypedDict):
    name: shapes.Name
    value: Counted


class Collapsed(TypedDict):
    name: shapes.Name
    seen: bool


_FOE = shapes.of_columns(Foe, "name", "tier", "count", "ranged", "exhaustion")
FightingFoe = TypedDict("FightingFoe", _FOE | {"down": Count, "fled": Count, "revealed": bool})  # type: ignore[misc]
FOES = shapes.rows(FightingFoe, limits.MAX_ROWS)
_PLAN = {
    it.name: ENCOUNTER_SHAPES.get(it.name) or shapes.of_field(it) for it in shapes.plain_fields(Encounter)
}
# An unplanned fight's plan has foes alone.
StoredPlan = TypedDict("StoredPlan", {key: NotRequired[it] for key, it in _PLAN.items()} | {"foes": FOES})  # type: ignore[misc]
Outside = TypedDict("Outside", {key: _PLAN[key] for key in SIDE_COLUMNS}, total=False)  # type: ignore[misc]


def _wrong_in_fight(values: Values) -> str | None:
    if any(standing(foe) < 0 for foe in values.get("foes", ())):
        return "foes"
    line = [Combatant(**it) for it in values.get("combatants", ())]
    seated = [it.character for it in line if it.character]
    twice = len({it.id for it in line}) < len(line) or len(set(seated)) < len(seated)
    # Each of these is counted on from, and a turn's column holds 31 bits.
    if any(max(it.id, it.number, it.seen) > 2**30 for it in line):
        return "combatants"
    if twice or any(it.standing < 0 or (it.character is None) == (it.row is None) for it in line):
        return "combatants"
    for key in ("plan", "outside"):
        try:
            Plan.of(values.get("plan", {}) | values.get(key, {})).for_rules()
        except rules.RuleError:
            return key
    return None


def _wrong_in_throw(values: Values) -> str | None:
    try:
        total = rules.parse_throw(values["dice"]).total(values["faces"])
    except ValueError:
        return "dice"
    return None if total == values["total"] else "total"


def _fight_url(member: Member, fight: Fight) -> str:
    if fight.outcome:
        return f"{reverse('past-fights', args=[member.campaign_id])}?fight={fight.pk}"
    return reverse("table", args=[member.campaign_id])


SECTIONS = [
    # The key tells a repeated tap, and names a member.
    Section("roll_calls", RollCall, left_out=("key",)),
    Section(
        "rolls",
        Roll,
        shapes={
            "faces": FACES,
            "breakdown": Breakdown,
            "known_breakdown": Breakdown | None,
        },
        record=Record,
        chronicle=Chronicle(chronicles.tell_rolls, public=True, alone=Q(call__own=True)),
    ),
    Section("throws", Throw, wrong_key=_wrong_in_throw),
    Section("creature_rolls", CreatureRoll, shapes={"names": Names, "faces": FACES, "breakdown": Breakdown}),
    Section("stage", Stage, most_in_file=1),
    Section("visits", Visit, chronicle=Chronicle(chronicles.tell_scenes)),
    Section(
        "fights",
        Fight,
        shapes={
            "plan": StoredPlan,
            "outside": Outside,
            "foes": FOES,
            "collapsed": shapes.rows(Collapsed, 5000),
            "order": shapes.rows(Place, MAX_ORDER),
            "combatants": shapes.rows(Combatant, 5000),
        },
        inner_links={"combatants": {"character": Character, "creature": Creature}},
        left_out=("last_combatant",),
        wrong_key=_wrong_in_fight,
        record=FightRecord,
        search=Search("fight", _("Past encounters"), rank=35),
        texts=Texts(
            access.fights,
            secret=("notes",),
            url=_fight_url,
            wordless=("plan", "outside", "foes", "combatants", "order", "collapsed"),
        ),
        chronicle=Chronicle(chronicles.tell_fights, "started_at"),
    ),
]
