"""Mixes of foes that fall in a band, or the reason that there are none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from itertools import chain
from operator import or_
from random import Random
from types import MappingProxyType
from typing import Any

from rules import limits
from rules.bands import Band
from rules.brief import Brief, Kind, Shape
from rules.encounter import Balance, balance, least_points, most_points
from rules.house import BY_THE_BOOK, HouseRules
from rules.power import Member, Tier, power
from rules.shapes import Mix, frames, groups_of
from rules.sums import has_between, lowest

SUGGESTIONS = 5
_ROUNDS = 8

Drawn = tuple[tuple[Kind, int], ...]


class Reason(StrEnum):
    NO_PARTY = "no_party"
    TOO_MANY_PINNED = "too_many_pinned"
    ADJUSTMENT_TOO_HIGH = "adjustment_too_high"
    PINNED_TOO_STRONG = "pinned_too_strong"
    NOTHING_TO_DRAW = "nothing_to_draw"
    NO_SUCH_SHAPE = "no_such_shape"
    TOO_WEAK = "too_weak"
    TOO_STRONG = "too_strong"
    FALLS_BETWEEN = "falls_between"


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`members` are the pinned foes, then those `drawn`: each a kind and how many."""

    members: tuple[Member, ...]
    drawn: Drawn
    planned: Balance
    now: Balance


@dataclass(frozen=True, slots=True)
class Generated:
    """With no suggestions there is a `reason`, and each of `nearest` is a change to the brief that works."""

    suggestions: tuple[Suggestion, ...] = ()
    reason: Reason | None = None
    nearest: tuple[Mapping[str, Any], ...] = ()


class _Search:
    """It counts in the points that drawn heads add to the pinned ones, against the planned party."""

    def __init__(self, brief: Brief, house_rules: HouseRules) -> None:
        self.brief, self.house_rules = brief, house_rules
        self.party = power(brief.party.fresh())
        self.pinned = power(brief.foes).heads

    def window(self, band: Band) -> tuple[int, int | None]:
        against = (self.party.total, self.brief.foes, self.house_rules)
        most = most_points(band, *against)
        return least_points(band, *against) - self.pinned, None if most is None else most - self.pinned

    def works(self, changes: Mapping[str, Any]) -> bool:
        brief = replace(self.brief, **changes)
        low, high = self.window(brief.band)
        unpinned = self.pinned if "foes" in changes else 0
        window = low + unpinned, None if high is None else high + unpinned
        return has_between(_reach(brief), *window)

    def likely_mixes(self, random: Random) -> Iterator[Mix]:
        """What a GM would want first: each shape in turn, no head worth 0, and no overkill."""
        low, high = self.window(self.brief.band)
        high = max(low, 0) * 3 // 2 + self.pinned // 2 if high is None else high
        groups = [group for group in groups_of(self.brief) if group.each]
        random.shuffle(groups)
        shapes = [self.brief.shape] if self.brief.shape else [*Shape, None]
        options = [
            [(it, sizes) for it in frames(self.brief, shape, groups) if (sizes := it.sizes(low, high))]
            for shape in shapes
        ]
        for of_shape in [it for it in options if it] * _ROUNDS:
            frame, sizes = random.choice(of_shape)
            yield next(frame.mixes(min(random.choices(sizes, k=2)), low, high, random))

    def every_mix(self, random: Random) -> Iterator[Mix]:
        window = self.window(self.brief.band)
        for frame in frames(self.brief, self.brief.shape, groups_of(self.brief)):
            for size in frame.sizes(*window):
                yield from frame.mixes(size, *window, random)

    def reason(self, sums: int) -> Reason:
        low, high = self.window(self.brief.band)
        if self.brief.room < 0:
            return Reason.TOO_MANY_PINNED
        if high is not None and high < 0:
            return Reason.ADJUSTMENT_TOO_HIGH if high + self.pinned < 0 else Reason.PINNED_TOO_STRONG
        if not self.brief.kinds():
            return Reason.NOTHING_TO_DRAW
        if not sums:
            return Reason.NO_SUCH_SHAPE if self.brief.shape else Reason.TOO_MANY_PINNED
        if sums.bit_length() <= low:
            return Reason.TOO_WEAK
        return Reason.TOO_STRONG if lowest(sums) >= low else Reason.FALLS_BETWEEN

    def nearest(self, sums: int) -> list[dict[str, Any]]:
        """Each single change that works; failing any, as few as work together."""
        brief = self.brief
        loosest: dict[str, Any] = {
            "shape": None,
            "ranged": None,
            "tag": None,
            "tiers": tuple(Tier),
            "bestiary": None,
            "foes": replace(brief.foes, members=()),
        }
        looser = {name: value for name, value in loosest.items() if getattr(brief, name) != value}
        found = [*self._higher_cap(), *({name: it} for name, it in looser.items() if self.works({name: it}))]
        found += self._nearest_band(sums)
        if found:
            return found
        together: dict[str, Any] = {}
        for name, value in looser.items():
            together[name] = value
            if self.works(together):
                return [together]
        loose = _Search(replace(brief, **together), self.house_rules)
        return [together | it for it in [*loose._higher_cap(), *loose._nearest_band(_reach(loose.brief))]]

    def _higher_cap(self) -> list[dict[str, Any]]:
        roomy = replace(self.brief, max_foes=limits.GENERATED_FOES[-1])
        heads = [
            size + bool(frame.leader)
            for frame in frames(roomy, roomy.shape, groups_of(roomy))
            for size in frame.sizes(*self.window(roomy.band))[:1]
        ]
        return [{"max_foes": roomy.max_foes - roomy.room + min(heads)}] if heads else []

    def _nearest_band(self, sums: int) -> list[dict[str, Any]]:
        bands = sorted(Band, key=lambda band: abs(band.rank - self.brief.band.rank))
        return [{"band": band} for band in bands if has_between(sums, *self.window(band))][:1]


def _reach(brief: Brief) -> int:
    """Every sum that can be added to the pinned foes."""
    return reduce(or_, (frame.reach() for frame in frames(brief, brief.shape, groups_of(brief))), 0)


def _new_casts_first(mixes: Iterator[Drawn]) -> Iterator[Drawn]:
    """A mix that differs from an earlier one only in its head counts waits until the end."""
    casts, waiting = set(), []
    for mix in mixes:
        cast = tuple(kind for kind, _count in mix)
        if cast in casts:
            waiting.append(mix)
        else:
            casts.add(cast)
            yield mix
    yield from waiting


def generate(brief: Brief, house_rules: HouseRules = BY_THE_BOOK) -> Generated:
    """Up to five different mixes whose planned band is the brief's; fewer only when no more exist."""
    search, random = _Search(brief, house_rules), Random(brief.seed)
    if not search.party.total:
        return Generated(reason=Reason.NO_PARTY)

    def with_kinds(mix: Mix) -> Drawn:
        strongest_first = sorted(mix, key=lambda row: (-row[0].tier.points, -row[0].each))
        return tuple((random.choice(group.kinds), count) for group, count in strongest_first)

    likely, every = (map(with_kinds, mixes(random)) for mixes in (search.likely_mixes, search.every_mix))
    found: dict[Drawn, None] = {}
    for drawn in chain(_new_casts_first(likely), every):
        found[drawn] = None
        if len(found) == SUGGESTIONS:
            break
    if not found:
        sums = _reach(brief)
        return Generated((), search.reason(sums), tuple(map(MappingProxyType, search.nearest(sums))))

    party_now = power(brief.party)

    def suggestion(drawn: Drawn) -> Suggestion:
        members = (*brief.foes.members, *(kind.member(count) for kind, count in drawn))
        foes = power(replace(brief.foes, members=members))
        planned, now = (balance(party, foes, house_rules) for party in (search.party, party_now))
        return Suggestion(members, drawn, planned, now)

    return Generated(tuple(map(suggestion, found)))
