"""What generating foes costs, against rating one encounter through the same API."""

import json
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

from benchmarks.site import Site
from benchmarks.timing import Figure, medians
from rules import Band, Exhaustion, Tier, limits

RATING = "Rate one encounter: 8 characters, 40 foes"
EIGHT = {"members": [{"count": 8}]}
FORTY = {"members": [{"tier": "rabble", "count": 36}, {"tier": "routine", "count": 4}]}


def _rows(many: int, **keys: Any) -> list[dict[str, Any]]:
    states = islice(cycle(Exhaustion), many)
    return [{"exhaustion": state, "ranged": place % 3 == 0, **keys} for place, state in enumerate(states)]


def _largest() -> dict[str, dict[str, Any]]:
    """The most rows to read, the most heads to search, and the most of both with no answer."""
    most = limits.GENERATED_FOES[-1]
    usual = {"band": Band.HARD, "max_foes": most, "foes": {"free_ranged_rounds": 20, "terrain_percent": 37}}
    party = {"members": _rows(limits.MAX_ROWS, count=1)}
    army = {"members": _rows(limits.MAX_ROWS, count=limits.HEADS[-1])}
    return {
        "200 party rows, up to 200 foes": usual | {"party": party},
        "200 party rows, 150 pinned rows": usual | {"party": party, "pinned": _rows(150, tier=Tier.RABBLE)},
        "200,000 characters, 199 pinned rows, no mix": usual
        | {"party": army, "pinned": _rows(most - 1, tier=Tier.EPIC)},
        "200,000 characters, no mix": usual | {"party": army},
    }


def run(site: Site) -> Iterator[Figure]:
    client = site.visitor()

    def call(route: str, *bodies: dict[str, Any]) -> Callable[[], object]:
        sent = cycle([json.dumps(body).encode() for body in bodies])
        path = f"/api/v1/rules/{route}/"
        return lambda: client.request("POST", path, next(sent), Content_Type="application/json")

    def seeded(body: dict[str, Any]) -> Callable[[], object]:
        return call("generate", *(body | {"seed": seed} for seed in range(50)))

    targets = {
        f"Generate: 8 characters, up to 40 foes, {band}": (3, {"party": EIGHT, "band": band, "max_foes": 40})
        for band in Band
    } | {f"Generate: {name}": (20, body) for name, body in _largest().items()}
    calls = {name: seeded(body) for name, (_limit, body) in targets.items()}
    times = medians({RATING: call("encounter", {"party": EIGHT, "foes": FORTY}), **calls}, rounds=100)

    yield Figure(RATING, times[RATING])
    for name, (limit, _body) in targets.items():
        yield Figure(name, times[name] / times[RATING], "times that", at_most=limit)
