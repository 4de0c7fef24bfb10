"""The smallest change to the foes that takes an encounter to another band."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules import limits
from rules.bands import Band, band_of
from rules.encounter import least_points, most_points
from rules.house import HouseRules
from rules.power import Member, Side, Tier, member_power, power, side_total
from rules.sums import least_of_choices, least_reaching


@dataclass(frozen=True, slots=True)
class FoeChange:
    """What a row of foes becomes. A count of 0 removes it, and a place past the last adds one.

    An added row that is split off another names it in `like`, and is the same but for its tier and count.
    """

    place: int
    tier: Tier
    count: int
    like: int | None = None


Changes = tuple[FoeChange, ...]
# How many heads of the row at a place go to a tier, or with None, home.
_Moves = Counter[tuple[int, Tier | None]]
# Past this many heads that could move, only changes of one kind are tried.
MOST_SEARCHED = 500


def _before(foes: Side, change: FoeChange) -> Member:
    place = change.place if change.like is None else change.like
    return foes.members[place] if place < len(foes.members) else Member()


def changed(foes: Side, changes: Changes) -> Side:
    rows = dict(enumerate(foes.members))
    for change in changes:
        if change.count:
            rows[change.place] = replace(_before(foes, change), tier=change.tier, count=change.count)
        else:
            del rows[change.place]
    return replace(foes, members=list(rows.values()))


@dataclass(frozen=True, slots=True)
class _Row:
    place: int
    member: Member
    tier: Tier
    each: int


class Scales:
    """Foes against a party of some power.

    Of the steps that reach a band, the best overshoots by the fewest bands. Among those, a change of
    head counts comes before one of tier, and then the fewest points moved. A fix goes by the points alone.
    """

    def __init__(self, foes: Side, party_power: Fraction, house_rules: HouseRules) -> None:
        self.foes, self.party_power, self.house_rules = foes, party_power, house_rules
        worth = power(foes)
        self.points = worth.heads
        self.rows = [
            _Row(place, row.member, row.member.tier, row.each)
            for place, row in enumerate(worth.members)
            if row.member.present and row.member.tier
        ]

    def down_to(self, band: Band) -> Changes:
        """To this band or below, leaving a foe standing. Empty if nothing gets there."""
        most = most_points(band, self.party_power, self.foes, self.house_rules)
        if most is None or self.points <= most:
            return ()
        ways = [self._recount(self.points - most, -1), self._retier(), self._last_one_weakened()]
        return self._best(band, [[it for it in way if self._points(it) <= most] for way in ways])

    def up_to(self, band: Band) -> Changes:
        """To this band or above."""
        least = self._least(band)
        ways = [self._recount(least - self.points, 1), self._new_row(least - self.points), self._retier()]
        return self._best(band, [[it for it in way if self._points(it) >= least] for way in ways])

    def smallest(self, band: Band, sign: int) -> Changes:
        """Down (-1) or up (1) to this band, by the fewest points. Of equals, the plainest change."""
        if (need := self._need(band, sign)) <= 0:
            return ()
        ways = [*self._recount(need, sign), *(self._new_row(need) if sign > 0 else ())]
        ways.append(self.down_to(band) if sign < 0 else self.up_to(band))
        for moves in (*self._some_heads(need, sign), *self._any_heads(need, sign)):
            changes = self._moved(moves)
            rows = len(self.foes.members) + sum(it.like is not None for it in changes)
            if rows <= limits.MAX_ROWS and not self._sends_all_home(moves):
                ways.append(changes)
        return min(filter(None, ways), key=lambda it: abs(self._points(it) - self.points), default=())

    def by_head_counts(self, band: Band, sign: int) -> Iterable[Changes]:
        """For a GM who would sooner leave the foes as they are written."""
        return self._recount(need, sign) if (need := self._need(band, sign)) > 0 else ()

    def _need(self, band: Band, sign: int) -> int:
        if sign > 0:
            return self._least(band) - self.points
        most = most_points(band, self.party_power, self.foes, self.house_rules)
        return 0 if most is None else self.points - most

    def _sends_all_home(self, moves: _Moves) -> bool:
        return all(moves[row.place, None] == row.member.count for row in self.rows)

    def _shifts(self, row: _Row, sign: int) -> dict[int, Tier | None]:
        """By how many points one of its heads can move, and how."""
        shifts: dict[int, Tier | None] = {row.each: None} if sign < 0 else {}
        for tier in Tier:
            shifts[(member_power(replace(row.member, tier=tier), self.foes).each - row.each) * sign] = tier
        return {points: shifts[points] for points in sorted(shifts, reverse=True) if points > 0}

    def _some_heads(self, need: int, sign: int) -> Iterator[_Moves]:
        for row in self._unlike():
            for points, tier in self._shifts(row, sign).items():
                if (heads := -(-need // points)) <= row.member.count:
                    yield Counter({(row.place, tier): heads})

    def _any_heads(self, need: int, sign: int) -> Iterator[_Moves]:
        heads: list[tuple[int, dict[int, Tier | None]]] = []
        for row in sorted(self.rows, key=lambda row: -row.each):
            if shifts := self._shifts(row, sign):
                heads += [(row.place, shifts)] * min(row.member.count, -(-need // min(shifts)))
            if len(heads) > MOST_SEARCHED:
                return
        if picks := least_of_choices(need, [list(shifts) for _place, shifts in heads]):
            yield Counter((place, shifts[it]) for (place, shifts), it in zip(heads, picks, strict=True) if it)

    def _moved(self, moves: _Moves) -> Changes:
        kept: list[FoeChange] = []
        added: list[FoeChange] = []
        for place in sorted({place for place, _tier in moves}):
            member, to = self.foes.members[place], {it: moves[place, it] for it in Tier if moves[place, it]}
            assert member.tier
            if member.count in to.values():
                kept.append(FoeChange(place, next(iter(to)), member.count))
                continue
            kept.append(FoeChange(place, member.tier, member.count - sum(to.values()) - moves[place, None]))
            for tier, count in to.items():
                added.append(FoeChange(len(self.foes.members) + len(added), tier, count, like=place))
        return (*kept, *added)

    def topped_up(self, changes: Changes, band: Band) -> Changes:
        """Where these changes fall below the band, with a new row that makes up the difference."""
        missing = self._least(band) - self._points(changes)
        fitting = (changes + it for it in self._new_row(missing) if self._band(changes + it) is band)
        return (
            min(fitting, key=lambda it: it[-1].count, default=changes) if changes and missing > 0 else changes
        )

    def _best(self, band: Band, ways: list[list[Changes]]) -> Changes:
        ranked = [
            (abs(self._band(it).rank - band.rank), order, abs(self._points(it) - self.points), place, it)
            for order, way in enumerate(ways)
            for place, it in enumerate(way)
        ]
        return min(ranked)[-1] if ranked else ()

    def _recount(self, need: int, sign: int) -> Iterator[Changes]:
        spare = {
            it.place: it.member.count if sign < 0 else limits.HEADS[-1] - it.member.count for it in self.rows
        }
        stock: Counter[int] = Counter()
        for row in self.rows:
            stock[row.each] += spare[row.place]
        taken = least_reaching(need, stock)
        if taken is None or (sign < 0 and sum(taken.values()) == stock.total()):
            return
        changes = []
        for row in sorted(self.rows, key=lambda row: -row.member.count):
            if heads := min(spare[row.place], taken.get(row.each, 0)):
                taken[row.each] -= heads
                changes.append(FoeChange(row.place, row.tier, row.member.count + sign * heads))
        yield tuple(sorted(changes, key=lambda change: change.place))

    def _unlike(self) -> Iterable[_Row]:
        """Rows that are alike would give the same result."""
        return {
            (it.tier, it.member.count, it.member.ranged, it.member.exhaustion): it for it in self.rows
        }.values()

    def _retier(self) -> Iterator[Changes]:
        for row in self._unlike():
            yield from (
                (FoeChange(row.place, tier, row.member.count),) for tier in Tier if tier is not row.tier
            )

    def _last_one_weakened(self) -> Iterator[Changes]:
        last = min(self.rows, key=lambda row: row.each)
        others = [FoeChange(row.place, row.tier, 0) for row in self.rows if row is not last]
        return ((*others, FoeChange(last.place, tier, 1)) for tier in Tier if tier.points < last.tier.points)

    def _new_row(self, need: int) -> Iterator[Changes]:
        place = len(self.foes.members)
        for tier in reversed(Tier) if place < limits.MAX_ROWS else ():
            each = member_power(Member(tier), self.foes).each
            if each and (count := -(-need // each)) in limits.HEADS:
                yield (FoeChange(place, tier, count),)

    def _least(self, band: Band) -> int:
        return least_points(band, self.party_power, self.foes, self.house_rules)

    def _points(self, changes: Changes) -> int:
        points, members = self.points, self.foes.members
        for change in changes:
            member = members[change.place] if change.place < len(members) else None
            points -= member_power(member, self.foes).total if member else 0
            if change.count:
                points += (
                    change.count
                    * member_power(replace(_before(self.foes, change), tier=change.tier), self.foes).each
                )
        return points

    def _band(self, changes: Changes) -> Band:
        return band_of(side_total(self._points(changes), self.foes) / self.party_power, self.house_rules)
