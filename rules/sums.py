"""Which sums some heads can make. A set of sums is an integer: bit 7 stands for 7 points."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from random import Random


def lowest(sums: int) -> int:
    return (sums & -sums).bit_length() - 1


def has_between(sums: int, low: int, high: int | None) -> bool:
    low = max(low, 0)
    above = sums >> low
    return bool(above) and (high is None or low + lowest(above) <= high)


class Sums:
    """Every sum of up to `most` heads, each worth one of `values`."""

    def __init__(self, values: Sequence[int], most: int) -> None:
        self.values = values
        # _tables[i][n] holds the sums of exactly n heads out of values[i:].
        self._tables = [[1] + [0] * most]
        for value in reversed(values):
            table = self._tables[0].copy()
            for heads in range(1, most + 1):
                table[heads] |= table[heads - 1] << value
            self._tables.insert(0, table)

    def of(self, heads: int) -> int:
        return self._tables[0][heads]

    def counts(
        self, heads: int, low: int, high: int | None, random: Random, place: int = 0
    ) -> Iterator[tuple[int, ...]]:
        """Every way to share `heads` among the values for a sum in range, with no dead end on the way."""
        if place == len(self.values):
            yield ()
            return
        value, rest = self.values[place], self._tables[place + 1]

        def left(count: int) -> tuple[int, int | None]:
            return low - count * value, None if high is None else high - count * value

        # None of a kind, or as many as fit, come first: such mixes have few kinds, and are easy to run.
        order = [*range(heads, 0, -1)]
        order.insert(random.choice((0, heads)), 0)
        for count in order:
            if rest[heads - count] and has_between(rest[heads - count], *left(count)):
                for others in self.counts(heads - count, *left(count), random, place + 1):
                    yield count, *others


def least_reaching(need: int, stock: Mapping[int, int]) -> dict[int, int] | None:
    """The heads of least sum that is `need` or more. Both mappings count heads by what each is worth."""
    values = sorted((value for value in stock if value), reverse=True)
    if not values or sum(value * stock[value] for value in values) < need:
        return None
    # Some best choice is within twice the largest value, in heads, of the greedy one. So the bulk of an
    # army is settled greedily, and only the rest is searched.
    taken, greedy_need = {}, need
    for value in values:
        greedy = min(stock[value], greedy_need // value)
        greedy_need = greedy_need - greedy * value if greedy == stock[value] else 0
        taken[value] = max(0, greedy - 2 * values[0])
    need -= sum(value * count for value, count in taken.items())

    mask, tables = (1 << need + values[0]) - 1, [1]
    for value in reversed(values):
        sums, count, batch = tables[0], min(stock[value] - taken[value], need // value + 1), 1
        while count:
            batch = min(batch, count)
            sums = (sums | sums << batch * value) & mask
            count, batch = count - batch, batch * 2
        tables.insert(0, sums)

    total = need + lowest(tables[0] >> need)
    for value, rest in zip(values, tables[1:], strict=True):
        count = min(stock[value] - taken[value], total // value)
        while not rest >> total - count * value & 1:
            count -= 1
        taken[value] += count
        total -= count * value
    return taken


def least_of_choices(need: int, choices: Sequence[Sequence[int]]) -> list[int] | None:
    """One value or 0 from each list, for the least sum that is `need` or more. The earlier, the better."""
    tables = [1]
    for values in reversed(choices):
        tables.append(reduce(or_, (tables[-1] << value for value in values), tables[-1]))
    if not (enough := tables.pop() >> need):
        return None
    total, picks = need + lowest(enough), []
    for values, rest in zip(choices, reversed(tables), strict=True):
        picks.append(next(it for it in (*values, 0) if it <= total and rest >> total - it & 1))
        total -= picks[-1]
    return picks
