"""Timing calls against each other, and what a topic reports."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    """The command fails when the value is above `at_most` or below `at_least`."""

    name: str
    value: float
    unit: str = "ms"
    at_most: float = inf
    at_least: float = 0

    @property
    def missed(self) -> bool:
        return not self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        bound = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        target = f"  ({bound}{': MISSED' * self.missed})" if self.at_least or self.at_most < inf else ""
        return f"{self.name:<72}{self.value:>9.2f} {self.unit}{target}"


def medians(
    calls: Mapping[str, Callable[[], object]], rounds: int = 200, warm_up: int = 10
) -> dict[str, float]:
    """Each call's median in milliseconds. They take turns, so that a busy moment falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(warm_up + rounds):
        for name, call in calls.items():
            start = perf_counter()
            call()
            times[name].append(perf_counter() - start)
    return {name: median(taken[warm_up:]) * 1000 for name, taken in times.items()}
