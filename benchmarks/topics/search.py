"""A search on two servers side by side: with 2,000 pages and 200 evenings, and with a tenth of that."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import urlencode

from benchmarks.site import Site, serving
from benchmarks.timing import Figure, medians

EVENINGS = 200
ABSENT = "קרנפים"


def _searches(site: Site, evenings: int) -> dict[str, Callable[[], bytes]]:
    made = json.loads(site.python(f"from benchmarks.long_campaign import fill; fill({evenings})"))
    words = {"a word in six pages": made["rare"], "a word in every page": made["common"], "no word": ABSENT}
    # One connection for both people, since the server would close one that waited for its turn.
    client = site.visitor()

    def find(session: str, word: str) -> bytes:
        client.cookies.load({"sessionid": session, "django_language": "he"})
        return client.request("GET", f"{made['address']}search/?{urlencode({'q': word})}")

    searches: dict[str, Callable[[], bytes]] = {}
    for who, session in made["sessions"].items():
        for what, word in words.items():
            if (b"<mark>" in find(session, word)) == (word == ABSENT):
                raise RuntimeError(f"The search for {what} has the wrong results for {who}.")
            searches[f"Finding {what}, for {who}"] = partial(find, session, word)
    # The other server is filled meanwhile.
    client.connection.close()
    return searches


def run(site: Site) -> Iterator[Figure]:
    with serving() as other:
        sites = {"large": _searches(site, EVENINGS), "small": _searches(other, EVENINGS // 10)}
        times = medians(
            {f"{key} {name}": sites[key][name] for name in sites["large"] for key in sites}, 60, 5
        )
    for name in sites["large"]:
        large = times[f"large {name}"]
        yield Figure(f"{name}: {large:.1f} ms", large / times[f"small {name}"], "× with a tenth", 1.5)
