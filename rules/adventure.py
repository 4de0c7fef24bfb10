"""An adventure's fights, taken in order."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.bands import Band

LONG_RUN = 3


@dataclass(frozen=True, slots=True)
class Step:
    """One scene: the band of its fight, if it has one, and whether the party rests after it."""

    band: Band | None = None
    rest: bool = False


def hard_runs(steps: Iterable[Step]) -> list[tuple[int, ...]]:
    """The places of each run of three or more fights that are hard or worse.

    A lighter fight or a rest ends a run; a scene with neither does not.
    """
    runs: list[list[int]] = [[]]
    for place, step in enumerate(steps):
        hard = step.band is not None and step.band.rank >= Band.HARD.rank
        if hard:
            runs[-1].append(place)
        if step.rest or (step.band and not hard):
            runs.append([])
    return [tuple(run) for run in runs if len(run) >= LONG_RUN]
