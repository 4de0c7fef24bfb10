"""What each row of the file holds. A key has the name of its column, and what is not here is not exported.

Files of every released version must go on opening: to change a shape, raise VERSION and convert older files.
"""

from datetime import datetime
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta

import rules
from campaign.characters.models import COUNTER, FREE_VALUE_LENGTH, MAX_FREE_ROWS, ROUNDS
from campaign.core.fields import NAME_LENGTH, TERM_LENGTH, TEXT_LENGTH
from campaign.items.effects import MAX_EFFECTS
from campaign.table.services.fights import MAX_ORDER
from rules import limits

FORMAT, VERSION = "melestra-campaign", 1


def _within(allowed: range) -> Meta:
    return Meta(ge=allowed[0], le=allowed[-1])


Id = Annotated[int, _within(range(1, 2**53))]
Count = Annotated[int, _within(range(2**15))]
Time = Annotated[datetime, Meta(tz=True)]
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Label = Annotated[str, Meta(max_length=NAME_LENGTH)]
Term = Annotated[str, Meta(min_length=1, max_length=TERM_LENGTH)]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]
Score = Annotated[int, _within(limits.SCORE)]
Modifier = Annotated[int, _within(limits.MODIFIER)]
Heads = Annotated[int, _within(limits.HEADS)]
Rounds = Annotated[int, _within(ROUNDS)]
Counted = Annotated[int, _within(COUNTER)]
_SIDE = Meta(max_length=limits.MAX_ROWS)


class Campaign(TypedDict):
    name: Name
    created_at: Time
    skills: list[Term]
    tags: list[Term]
    players_make_characters: bool
    players_edit_scores: bool
    players_edit_state: bool
    bonus_cap: bool
    crude_on_saves: bool
    average_rounding: rules.Rounding
    luck_applies: rules.LuckApplies
    exactly_75: rules.Exactly75
    exhaustion_penalties: list[Annotated[int, _within(limits.EXHAUSTION_PENALTY)]]
    hold_verdicts: bool


class Row(TypedDict):
    id: Id


class Effect(TypedDict):
    value: Modifier
    rolls: NotRequired[list[rules.RollKind]]
    attributes: NotRequired[list[rules.Attribute]]
    skills: NotRequired[list[Term]]
    tags: NotRequired[list[Term]]
    hidden: NotRequired[bool]


Effects = Annotated[list[Effect], Meta(max_length=MAX_EFFECTS)]


class Entry(Row):
    name: Name
    name_en: Label
    sample: bool
    retired: bool


class Item(Entry):
    appearance: Label
    appearance_en: Label
    description: str
    description_en: str
    armour: Modifier
    effects: Effects


class Creature(Entry):
    tier: rules.Tier
    ranged: bool
    tags: list[Term]
    notes: str


class FreeField(TypedDict):
    name: Name
    value: Annotated[str, Meta(max_length=FREE_VALUE_LENGTH)]


class Counter(TypedDict):
    name: Name
    value: Counted
    maximum: NotRequired[Counted | None]


class Character(Row):
    name: Name
    ally: bool
    retired: bool
    strength: Score
    fitness: Score
    dexterity: Score
    charisma: Score
    intelligence: Score
    wisdom: Score
    willpower: Score
    luck: Score
    skills: dict[Term, Annotated[int, _within(limits.RANK)]]
    luck_modifier: Modifier
    armour_bonus: Modifier
    ranged: bool
    exhaustion: rules.Exhaustion
    present: bool
    collapsed: bool
    free_fields: Annotated[list[FreeField], Meta(max_length=MAX_FREE_ROWS)]
    counters: Annotated[list[Counter], Meta(max_length=MAX_FREE_ROWS)]
    notes: Text
    gm_notes: Text


class Possession(Row):
    character: Id
    item: Id
    equipped: bool
    identified: bool
    revealed: bool


class Condition(Row):
    character: Id
    name: Name
    hidden: bool
    effects: Effects
    rounds: Rounds | None
    until_encounter_ends: bool


class PartyMember(TypedDict, total=False):
    name: Label
    count: Heads
    ranged: bool
    exhaustion: rules.Exhaustion
    present: bool


class Plan(TypedDict):
    name: Name
    purpose: rules.Purpose
    role: rules.Role
    hint: Text
    way_out: Text
    gm_notes: Text
    party_members: Annotated[list[PartyMember], _SIDE] | None
    party_free_ranged_rounds: Count
    party_penalty: Count
    party_terrain_percent: Count
    party_adjustment: Annotated[int, _within(limits.ADJUSTMENT)]
    party_adjustment_reason: Label
    foes_free_ranged_rounds: Count
    foes_penalty: Count
    foes_terrain_percent: Count
    foes_adjustment: Annotated[int, _within(limits.ADJUSTMENT)]
    foes_adjustment_reason: Label


class Encounter(Plan, Row):
    acknowledged: dict[rules.WarningCode, list[rules.Band | None]]


class _Foes(TypedDict):
    name: Label
    tier: rules.Tier
    count: Heads
    ranged: bool
    exhaustion: rules.Exhaustion


class Foe(_Foes, Row):
    encounter: Id
    creature: Id | None
    present: bool
    pinned: bool


class Adventure(Row):
    name: Name
    level: rules.AdventureLevel
    status: Term
    archived: bool
    gm_notes: Text


class Scene(Row):
    adventure: Id
    position: Count
    name: Name
    read_aloud: Text
    gm_notes: Text
    encounter: Id | None
    rest: bool
    acknowledged_run: list[rules.Band]


class Treasure(Row):
    scene: Id
    item: Id


class _Check(Row):
    name: Label
    kind: rules.RollKind
    attributes: list[rules.Attribute]
    skill: Annotated[str, Meta(max_length=TERM_LENGTH)]
    tags: list[Term]
    situational: Modifier
    luck: bool | None
    crude: bool | None
    dice_count: Annotated[int, _within(limits.DICE_COUNT)]
    dice_sides: Annotated[int, _within(limits.DICE_SIDES)]


class PreparedCheck(_Check):
    scene: Id | None


class RollCall(_Check):
    characters: list[Id]
    created_at: Time
    blind: bool
    hold: bool
    open: bool
    cancelled_at: Time | None
    own: bool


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


class Breakdown(TypedDict):
    rating: Counted
    success: bool
    lines: Lines


class Roll(Row):
    call: Id
    character: Id | None
    character_name: Name
    attempt: Count
    retried: bool
    by_gm: bool
    created_at: Time
    faces: Annotated[list[Count], Meta(max_length=limits.DICE_COUNT[-1])]
    total: Count
    success: bool
    held: bool
    breakdown: Breakdown
    known_breakdown: Breakdown | None


class Stage(Row):
    scene: Id | None
    shown_text: Text


class FightingFoe(_Foes):
    down: Count
    fled: Count
    revealed: bool


FightingFoes = Annotated[list[FightingFoe], _SIDE]
# An unplanned fight's plan has foes alone.
FightPlan = TypedDict(  # type: ignore[misc]
    "FightPlan",
    {key: NotRequired[shape] for key, shape in Plan.__annotations__.items()} | {"foes": FightingFoes},
)


class Place(TypedDict):
    name: Name
    value: Counted


class Fight(Row):
    encounter: Id | None
    name: Name
    plan: FightPlan
    started_at: Time
    planned_band: Literal["", *map(str, rules.Band)]  # type: ignore[valid-type]
    start_band: Literal["", *map(str, rules.Band)]  # type: ignore[valid-type]
    foes: FightingFoes
    round: Rounds
    last_round: Rounds | None
    hint_given: bool
    order: Annotated[list[Place], Meta(max_length=MAX_ORDER)]
    outcome: str
    counts: bool
    notes: Text


class Edit(TypedDict):
    """`before` and `after` have keys of that section's rows."""

    section: Literal["characters", "possessions", "conditions", "fights"]
    row: Id
    character: Id | None
    before: dict[str, object]
    after: dict[str, object]


class Change(TypedDict):
    username: Annotated[str, Meta(max_length=150)]
    at: Time
    gm_only: bool
    is_undo: bool
    undone: bool
    edits: Annotated[list[Edit], Meta(min_length=1)]
