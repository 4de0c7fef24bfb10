"""What one side of an encounter is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rules import limits
from rules.character import Exhaustion
from rules.errors import RuleError, as_word, require_within, settle

CHARACTER_POINTS = 10


class Tier(StrEnum):
    RABBLE = "rabble"
    ROUTINE = "routine"
    CHALLENGING = "challenging"
    DEADLY = "deadly"
    EPIC = "epic"

    @property
    def points(self) -> int:
        return _POINTS[self]


_POINTS = {Tier.RABBLE: 3, Tier.ROUTINE: 5, Tier.CHALLENGING: 10, Tier.DEADLY: 30, Tier.EPIC: 80}


@dataclass(frozen=True, slots=True)
class Member:
    """`count` heads that are alike. Foes have a tier, and characters have none."""

    tier: Tier | None = None
    count: int = 1
    ranged: bool = False
    exhaustion: Exhaustion = Exhaustion.NONE
    present: bool = True
    name: str = ""

    def __post_init__(self) -> None:
        require_within("count", self.count, limits.HEADS)
        tier = None if self.tier is None else as_word("tier", Tier, self.tier)
        settle(self, tier=tier, exhaustion=as_word("exhaustion", Exhaustion, self.exhaustion))


@dataclass(frozen=True, slots=True)
class Side:
    members: Sequence[Member] = ()
    free_ranged_rounds: int = 0
    penalty: int = 0
    terrain_percent: int = 0
    adjustment: int = 0

    def __post_init__(self) -> None:
        require_within("free_ranged_rounds", self.free_ranged_rounds, limits.FREE_ROUNDS)
        require_within("penalty", self.penalty, limits.SIDE_PENALTY)
        require_within("adjustment", self.adjustment, limits.ADJUSTMENT)
        require_terrain(self.terrain_percent)
        settle(self, members=tuple(self.members))

    def fresh(self) -> "Side":
        """This side with everyone present and rested."""
        rested = [replace(member, exhaustion=Exhaustion.NONE, present=True) for member in self.members]
        return replace(self, members=rested)


def require_terrain(percent: int) -> None:
    if type(percent) is not int or (percent and percent not in limits.TERRAIN):
        low, high = limits.TERRAIN[0], limits.TERRAIN[-1]
        raise RuleError("terrain", "terrain_percent", value=percent, low=low, high=high)


@dataclass(frozen=True, slots=True)
class MemberPower:
    """One head's arithmetic: `each` is the four signed steps added up, and never below 0."""

    member: Member
    base: int
    ranged: int
    penalty: int
    exhaustion: int
    each: int
    total: int


@dataclass(frozen=True, slots=True)
class Power:
    """A side's arithmetic: `heads`, then the signed `terrain` and the adjustment, give `total`."""

    side: Side
    members: tuple[MemberPower, ...]
    head_count: int
    heads: int
    terrain: Fraction
    total: Fraction


def member_power(member: Member, side: Side) -> MemberPower:
    base = member.tier.points if member.tier else CHARACTER_POINTS
    ranged = side.free_ranged_rounds + 1 if member.ranged and side.free_ranged_rounds else 0
    tired = member.exhaustion.level
    each = max(0, base + ranged - side.penalty - tired)
    total = each * member.count if member.present else 0
    return MemberPower(member, base, ranged, -side.penalty, -tired, each, total)


def power(side: Side) -> Power:
    members = tuple(member_power(member, side) for member in side.members)
    head_count = sum(member.count for member in side.members if member.present)
    heads = sum(member.total for member in members)
    terrain = Fraction(-heads * side.terrain_percent, 100)
    return Power(side, members, head_count, heads, terrain, side_total(heads, side))


def side_total(heads: int, side: Side) -> Fraction:
    """What heads of this many points come to, after the side's terrain and adjustment."""
    return max(Fraction(0), Fraction(heads * (100 - side.terrain_percent), 100) + side.adjustment)
