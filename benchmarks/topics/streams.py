"""Thousands of open streams on one worker, all in one campaign, while it goes on serving a page."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing
from math import inf
from time import perf_counter

from benchmarks.listening import Listener
from benchmarks.site import Site
from benchmarks.timing import Figure, medians
from campaign.hosting.server import allow_many_streams

# Each count of streams, with the megabytes that it must fit in.
STEPS = {2_000: 250, 10_000: inf}
AT_ONCE = 50


def run(site: Site) -> Iterator[Figure]:
    allow_many_streams()
    gm, player = site.with_token("gm"), site.with_token("player1")
    campaign_id = gm.api("campaigns/")["results"][0]["id"]
    browser = site.signed_in("gm")

    def party_page() -> float:
        browser.connection.close()  # the server has dropped it, if it was idle for long
        return medians({"page": lambda: browser.request("GET", f"/campaigns/{campaign_id}/")}, 50)["page"]

    alone = party_page()
    yield Figure("No streams: the server's memory", _megabytes(site), "MB")
    streams: list[Listener] = []
    with ExitStack() as stack:
        for count, most in STEPS.items():
            while len(streams) < count:
                streams += [
                    stack.enter_context(closing(Listener(player, campaign_id))) for _ in range(AT_ONCE)
                ]
                for stream in streams[-AT_ONCE:]:
                    stream.opened()
            yield Figure(f"{count:,} streams: the party page, against no streams", party_page() / alone, "×")
            gm.connection.close()
            start = perf_counter()
            gm.api(f"campaigns/{campaign_id}/", {"name": f"Heard by {count}"}, "PATCH")
            for stream in streams:
                stream.heard()
            yield Figure(f"{count:,} streams: one change reaches them all", (perf_counter() - start) * 1000)
            yield Figure(f"{count:,} streams: the server's memory", _megabytes(site), "MB", most)


def _megabytes(site: Site) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(site.pid)])) * 1024 / 1e6
