"""Each shape as the frames that a mix of that shape can fill. Pinned foes count toward the shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from rules.brief import Brief, Kind, Shape
from rules.power import Tier, member_power
from rules.sums import Sums, has_between

FOLLOWERS = 2
HORDE = 6
HORDE_TIERS = (Tier.RABBLE, Tier.ROUTINE)


@dataclass(frozen=True)
class Group:
    """Kinds that the arithmetic cannot tell apart."""

    tier: Tier
    each: int
    kinds: tuple[Kind, ...]


Mix = list[tuple[Group, int]]


@dataclass(frozen=True)
class Frame:
    """One head of `leader`, if there is one, and `least` to `most` heads out of `groups`."""

    groups: Sequence[Group]
    least: int
    most: int
    leader: Group | None = None

    @cached_property
    def _sums(self) -> Sums:
        return Sums([group.each for group in self.groups], self.most)

    @property
    def _lead(self) -> int:
        return self.leader.each if self.leader else 0

    def reach(self) -> int:
        """Every sum that this frame can add."""
        sums = 0
        for heads in range(self.least, self.most + 1):
            sums |= self._sums.of(heads)
        return sums << self._lead

    def sizes(self, low: int, high: int | None) -> list[int]:
        """The numbers of heads, beside the leader, that can add a sum in range."""
        heads = range(self.least, self.most + 1)
        return [it for it in heads if has_between(self._sums.of(it), *self._after_lead(low, high))]

    def mixes(self, size: int, low: int, high: int | None, random: Random) -> Iterator[Mix]:
        lead = [(self.leader, 1)] if self.leader else []
        for counts in self._sums.counts(size, *self._after_lead(low, high), random):
            yield lead + [(group, count) for group, count in zip(self.groups, counts, strict=True) if count]

    def _after_lead(self, low: int, high: int | None) -> tuple[int, int | None]:
        return low - self._lead, None if high is None else high - self._lead


def groups_of(brief: Brief) -> list[Group]:
    kinds = brief.kinds()
    samples = {(kind.tier, kind.ranged): kind for kind in kinds}
    worth = {key: member_power(kind.member(), brief.foes).each for key, kind in samples.items()}
    alike: dict[tuple[Tier, int], list[Kind]] = {}
    for kind in kinds:
        alike.setdefault((kind.tier, worth[kind.tier, kind.ranged]), []).append(kind)
    return [Group(tier, each, tuple(them)) for (tier, each), them in alike.items()]


def frames(brief: Brief, shape: Shape | None, groups: Sequence[Group]) -> list[Frame]:
    pinned: Counter[Tier] = Counter()
    for member in brief.foes.members:
        if member.tier and member.present:
            pinned[member.tier] += member.count
    return [frame for frame in _frames(shape, groups, pinned, brief.room) if frame.least <= frame.most]


def _frames(
    shape: Shape | None, groups: Sequence[Group], pinned: Counter[Tier], room: int
) -> Iterator[Frame]:
    def short_of(heads: int) -> int:
        return max(0, heads - pinned.total())

    match shape:
        case None:
            yield Frame(groups, short_of(1), room)
        case Shape.LONE:
            yield Frame(groups, short_of(1), min(room, 1 - pinned.total()))
        case Shape.EQUALS:
            for tier in Tier:
                if pinned[tier] == pinned.total():
                    yield Frame([it for it in groups if it.tier is tier], short_of(2), room)
        case Shape.HORDE:
            missing = max(0, HORDE - sum(pinned[tier] for tier in HORDE_TIERS))
            yield Frame([it for it in groups if it.tier in HORDE_TIERS], missing, room)
        case Shape.LEADER:
            for tier in Tier:
                if any(other.points > tier.points for other in pinned):
                    continue
                lesser = [it for it in groups if it.tier.points < tier.points]
                if pinned[tier] == 1:
                    yield Frame(lesser, short_of(FOLLOWERS + 1), room)
                elif not pinned[tier]:
                    yield from (
                        Frame(lesser, short_of(FOLLOWERS), room - 1, it) for it in groups if it.tier is tier
                    )
