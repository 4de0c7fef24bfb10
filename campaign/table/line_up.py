"""Everyone in a fight, in turn order.

`Fight.foes` says how many heads each row has, and `Fight.combatants` which head is which. Where they differ,
as in a fight from before heads had rows of their own, the combatants follow the foes.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec

from campaign.characters.models import ROUNDS
from campaign.core import shapes
from campaign.core.fields import NAME_LENGTH
from campaign.game.free_rows import SHAPES, Counted
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import ItemEffect
from rules import limits

# More heads than this arrive as one row, a horde. So do any that would take the foes past OWN_ROWS.
HORDE, OWN_ROWS = 30, 100
# Splitting and reinforcing stop here.
MOST_FOE_ROWS = 300
MAX_CONDITIONS = 20

Foe = Mapping[str, Any]
Whole = Annotated[int, shapes.within(range(2**31))]
Heads = Annotated[int, shapes.within(range(limits.HEADS.stop))]
EFFECTS = shapes.rows(shapes.of_model(ItemEffect), MAX_EFFECTS)
COUNTERS = SHAPES["counters"]


class HeadCondition(TypedDict):
    name: shapes.Name
    rounds: NotRequired[Annotated[int, shapes.within(ROUNDS)] | None]
    effects: NotRequired[EFFECTS]  # type: ignore[valid-type]


class Combatant(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A character, one head, or a horde. A character's counters and conditions are on its sheet."""

    id: shapes.Id
    character: shapes.Id | None = None
    # Its place in `Fight.foes`.
    row: Whole | None = None
    creature: shapes.Id | None = None
    # In place of its row's name.
    name: Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)] = ""
    number: Whole = 0
    count: Annotated[int, shapes.within(limits.HEADS)] = 1
    down: Heads = 0
    fled: Heads = 0
    # 0 while unseen. Then it orders those that are seen, since `number` would tell of the others.
    seen: Whole = 0
    initiative: Counted | None = None
    counters: COUNTERS = []  # type: ignore[valid-type]
    conditions: Annotated[list[HeadCondition], msgspec.Meta(max_length=MAX_CONDITIONS)] = []

    @property
    def standing(self) -> int:
        return self.count - self.down - self.fled

    # A button sends the new count and not a step, so that two GMs who mark the same head mark one.
    @property
    def next_down(self) -> int:
        return self.down + 1

    @property
    def next_fled(self) -> int:
        return self.fled + 1


class LineUp:
    """A working copy: nothing is stored until a service saves `columns()`."""

    def __init__(self, fight: Any, party: Collection[int]) -> None:
        """`party` has the ids of the characters who have not retired."""
        stored = msgspec.convert(fight.combatants, list[Combatant])
        self.last_id = max([fight.last_combatant, *(it.id for it in stored)])
        self.all = [it for it in stored if it.character in party or it.row is not None]
        seated = {it.character for it in stored}
        self.all += [Combatant(self._new_id(), character=pk) for pk in sorted(party) if pk not in seated]
        self.follow(fight.foes)

    def _new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def heads(self) -> list[Combatant]:
        return [it for it in self.all if it.row is not None]

    def get(self, combatant_id: int | None) -> Combatant | None:
        return next((it for it in self.all if it.id == combatant_id), None)

    def foe(self, head: Combatant) -> Foe:
        return {} if head.row is None else self.foes[head.row]

    def own_name(self, head: Combatant) -> str:
        return head.name or str(self.foe(head)["name"])

    def kind(self, head: Combatant) -> str:
        """Those of one kind are numbered together."""
        return self.own_name(head) or f"\n{self.foe(head)['tier']}"

    def reveal(self, heads: Iterable[Combatant], seen: bool) -> None:
        last = max((it.seen for it in self.all), default=0)
        for place, head in enumerate(heads, last + 1):
            head.seen = (head.seen or place) if seen else 0

    def add(self, row: int, count: int, **alike: Any) -> list[Combatant]:
        apart = count <= HORDE and len(self.heads) + count <= OWN_ROWS
        sizes = [1] * count if apart else [count]
        new = [Combatant(self._new_id(), row=row, count=size, **alike) for size in sizes]
        self.all += new
        return new

    def split(self, horde: Combatant, count: int) -> Combatant:
        part = msgspec.structs.replace(
            horde, id=self._new_id(), number=0, count=count, down=0, fled=0, seen=0
        )
        horde.count -= count
        self.all.insert(self.all.index(horde) + 1, part)
        self.reveal([part], bool(horde.seen))
        return part

    def replace_foes(self, foes: Sequence[Foe]) -> None:
        """Rows have no ids. Each keeps its heads if it keeps its name and tier, or its name, or its place."""
        old, new, moved = dict(enumerate(self.foes)), dict(enumerate(foes)), {}
        for keys in (list(foes[0]) if foes else [], ["name", "tier"], ["name"], []):
            for place, foe in list(old.items()):
                like = (at for at, it in new.items() if all(it[key] == foe[key] for key in keys))
                found = next((at for at in like if keys or at == place), None)
                if found is not None:
                    moved[place] = found
                    del old[place], new[found]
        self._move_rows(moved)
        self.follow(foes)

    def _move_rows(self, moved: Mapping[int, int]) -> None:
        self.all = [it for it in self.all if it.row is None or it.row in moved]
        for head in self.all:
            head.row = None if head.row is None else moved[head.row]

    def _by_row(self) -> dict[int | None, list[Combatant]]:
        rows = defaultdict(list)
        for head in sorted(self.heads, key=lambda it: it.id):
            rows[head.row].append(head)
        return rows

    def follow(self, foes: Sequence[Foe]) -> None:
        self.foes = list(foes)
        self._move_rows({place: place for place in range(len(foes))})
        rows = self._by_row()
        for place, foe in enumerate(foes):
            heads = rows[place]
            all_seen, any_seen = all(it.seen for it in heads), any(it.seen for it in heads)
            heads = self._resize(place, heads, foe["count"])
            _fell(heads, foe)
            if foe["revealed"] != any_seen or (all_seen and not all(it.seen for it in heads)):
                self.reveal(heads, foe["revealed"])
        self._number()

    def _resize(self, row: int, heads: list[Combatant], count: int) -> list[Combatant]:
        missing = count - sum(it.count for it in heads)
        if missing > 0:
            horde = max(heads, key=lambda it: it.count, default=None)
            if horde and (horde.count > 1 or len(self.heads) >= MOST_FOE_ROWS):
                horde.count += missing
                return heads
            old: list[Any] = horde.counters if horde else []
            fresh = [it | {"value": it.get("maximum") or it["value"]} for it in old]
            return heads + self.add(row, missing, creature=horde and horde.creature, counters=fresh)
        for head in reversed(heads if missing else []):
            gone = min(head.count, -missing)
            head.count, missing = head.count - gone, missing + gone
            head.down = min(head.down, head.count)
            head.fled = min(head.fled, head.count - head.down)
            if not head.count:
                self.all.remove(head)
        return [it for it in heads if it.count]

    def _number(self) -> None:
        taken: dict[str, set[int]] = defaultdict(set)
        for head in sorted(self.heads, key=lambda it: (not it.number, it.id)):
            numbers = taken[self.kind(head)]
            if not head.number or head.number in numbers:
                head.number = max(numbers, default=0) + 1
            numbers.add(head.number)

    def pass_rounds(self, passed: int) -> None:
        for head in self.heads:
            head.conditions = [
                it | {"rounds": rounds - passed} if rounds else it
                for it in head.conditions
                if not (rounds := it.get("rounds")) or rounds > passed
            ]

    def seen_numbers(self) -> dict[int, int]:
        """By id, the number that players know: in the order of being seen, or 0 with no namesake seen."""
        seen = sorted((it for it in self.heads if it.seen), key=lambda it: it.seen)
        totals, so_far, numbers = Counter(map(self.own_name, seen)), Counter[str](), {}
        for head in seen:
            name = self.own_name(head)
            so_far[name] += 1
            numbers[head.id] = so_far[name] if totals[name] > 1 else 0
        return numbers

    def columns(self) -> dict[str, Any]:
        """The combatants, and the foes that they add up to."""
        rows = self._by_row()
        kept = [place for place in range(len(self.foes)) if rows[place]]
        self.foes = [
            dict(self.foes[place])
            | {key: sum(getattr(it, key) for it in rows[place]) for key in ("count", "down", "fled")}
            | {"revealed": any(it.seen for it in rows[place])}
            for place in kept
        ]
        self._move_rows({old: new for new, old in enumerate(kept)})
        self._number()
        return {"foes": self.foes, "combatants": msgspec.to_builtins(self.all)}


def _fell(heads: Sequence[Combatant], foe: Foe) -> None:
    """Gets the last ones back up, and then fells the first, until as many are down and fled as `foe` says."""
    for rising in (True, False):
        for state in ("down", "fled"):
            missing = foe[state] - sum(getattr(it, state) for it in heads)
            for head in (reversed(heads) if rising else heads) if missing and (missing < 0) == rising else ():
                step = max(missing, -getattr(head, state)) if rising else min(missing, head.standing)
                setattr(head, state, getattr(head, state) + step)
                missing -= step
