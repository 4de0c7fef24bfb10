"""The exact chance of 5d12 against icepool's, with nothing cached. `rules` has no cache for it."""

from collections.abc import Iterator
from fractions import Fraction

import icepool

from benchmarks.site import Site
from benchmarks.timing import Figure, medians
from rules import Dice

RATING = 30


def _ours() -> Fraction:
    return Dice(5, 12).chance(RATING)


def _icepools() -> Fraction:
    # A die remembers its sums, and `icepool.d12` would be the same die each time.
    return Fraction((5 @ icepool.Die(range(1, 13))).probability("<=", RATING))


def run(site: Site) -> Iterator[Figure]:
    if _ours() != _icepools():
        raise RuntimeError(f"The chances differ: {_ours()} and {_icepools()}")
    times = medians({"ours": _ours, "icepool": _icepools}, rounds=1000)
    yield Figure("Exact odds for 5d12, uncached", times["ours"] * 1000, "µs")
    yield Figure("Against icepool, uncached", times["icepool"] / times["ours"], "× faster", at_least=10)
