"""Timing calls against each other, and what a topic reports."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    """With `at_most`, the command fails when the value is above it."""

    name: str
    value: float
    unit: str = "ms"
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def __str__(self) -> str:
        target = "" if self.at_most is None else f"  (at most {self.at_most:g}{': MISSED' * self.missed})"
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
