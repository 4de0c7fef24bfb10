"""An encounter as its GM set it, whether it is saved, typed into a calculator, or being fought."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self, TypedDict

import rules

Party = Sequence[rules.Member]
_MEMBER_FIELDS = ("tier", "count", "ranged", "exhaustion", "present", "name")
_CONDITIONS = ("free_ranged_rounds", "penalty", "terrain_percent", "adjustment")


class Collapsed(rules.Member):
    """To the rules, a character who is not there. A page says why."""

    __slots__ = ()
    collapsed = True


class Row(TypedDict, total=False):
    """Heads that are alike, on either side. A key that is left out has its usual value."""

    creature: int | None
    name: str
    tier: str
    count: int
    ranged: bool
    exhaustion: str
    present: bool
    pinned: bool


@dataclass(frozen=True)
class Plan:
    """Its names are those of the encounter's columns, its form's fields, and its keys in a file."""

    name: str = ""
    purpose: str = rules.Purpose.FIGHT
    role: str = rules.Role.ORDINARY
    hint: str = ""
    way_out: str = ""
    last_round: int | None = None
    gm_notes: str = ""
    party_members: Sequence[Row] | None = None
    party_free_ranged_rounds: int = 0
    party_penalty: int = 0
    party_penalty_name: str = ""
    party_terrain_percent: int = 0
    party_adjustment: int = 0
    party_adjustment_reason: str = ""
    foes: Sequence[Row] = ()
    foes_free_ranged_rounds: int = 0
    foes_penalty: int = 0
    foes_penalty_name: str = ""
    foes_terrain_percent: int = 0
    foes_adjustment: int = 0
    foes_adjustment_reason: str = ""

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return cls(**{field.name: values[field.name] for field in fields(cls) if field.name in values})

    @property
    def pinned(self) -> list[Row]:
        return [row for row in self.foes if row.get("pinned")]

    def for_rules(self, party: Party = (), adventure: rules.AdventureLevel | None = None) -> rules.Encounter:
        """`party` fights it, unless it has a party of its own."""
        return rules.Encounter(
            self._side("party", party if self.party_members is None else _members(self.party_members)),
            self._side("foes", _members(self.foes)),
            purpose=rules.Purpose(self.purpose),
            role=rules.Role(self.role),
            hint=self.hint,
            way_out=self.way_out,
            adventure=adventure,
        )

    def _side(self, side: str, members: Party) -> rules.Side:
        return rules.Side(members, **{name: getattr(self, f"{side}_{name}") for name in _CONDITIONS})


def _members(rows: Sequence[Mapping[str, Any]]) -> Party:
    return [rules.Member(**{name: row[name] for name in _MEMBER_FIELDS if name in row}) for row in rows]
