"""The campaign's home on two servers side by side: with 2,000 pages and 200 evenings, and with a tenth."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.site import Site, serving
from benchmarks.timing import Figure, medians

EVENINGS = 200
_FILL = "from benchmarks import long_campaign, past_play; long_campaign.fill({}); past_play.play()"


def _homes(site: Site, evenings: int) -> dict[str, Callable[[], bytes]]:
    made, homes = json.loads(site.python(_FILL.format(evenings))), {}
    for who, key in made["sessions"].items():
        client = site.in_session(key, django_language="he")
        homes[f"The home, for {who}"] = home = partial(client.request, "GET", made["address"])
        if b'data-event="rolls"' not in home():
            raise RuntimeError(f"The home tells {who} of no roll.")
        # The other server is filled meanwhile, and an idle connection would be closed.
        client.connection.close()
    return dict(homes)


def run(site: Site) -> Iterator[Figure]:
    with serving() as other:
        sites = {"large": _homes(site, EVENINGS), "small": _homes(other, EVENINGS // 10)}
        times = medians(
            {f"{key} {name}": sites[key][name] for name in sites["large"] for key in sites}, 60, 5
        )
    for name in sites["large"]:
        large = times[f"large {name}"]
        yield Figure(f"{name}: {large:.1f} ms", large / times[f"small {name}"], "× with a tenth", 1.5)
