"""Thousands of open streams on one worker, all in one campaign, while it goes on serving a page."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from math import inf
from time import perf_counter

from benchmarks.listening import Listener
from benchmarks.site import Site, serving
from benchmarks.timing import Figure, medians
from campaign.hosting.server import allow_many_streams

# Each count of streams, with the megabytes that it must fit in.
STEPS = {2_000: 250, 10_000: inf}
AT_ONCE = 50


def run(site: Site) -> Iterator[Figure]:
    allow_many_streams()
    with serving() as quiet:
        yield from _measure(site, quiet)


def _measure(site: Site, quiet: Site) -> Iterator[Figure]:
    """`quiet` is a server like it, with no streams."""
    gm, player = site.with_token("gm"), site.with_token("player1")
    campaign_id = gm.api("campaigns/")["results"][0]["id"]
    browsers = {"busy": site.signed_in("gm"), "quiet": quiet.signed_in("gm")}

    def slowdown() -> float:
        for browser in browsers.values():
            browser.connection.close()  # the server has dropped it, if it was idle for long
        page = f"/campaigns/{campaign_id}/"
        times = medians({name: partial(it.request, "GET", page) for name, it in browsers.items()}, 50)
        return times["busy"] / times["quiet"]

    slowdown()  # so that the memory counts what pages need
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
            yield Figure(f"{count:,} streams: the party page, against no streams", slowdown(), "×")
            gm.connection.close()
            start = perf_counter()
            gm.api(f"campaigns/{campaign_id}/", {"name": f"Heard by {count}"}, "PATCH")
            for stream in streams:
                stream.heard()
            yield Figure(f"{count:,} streams: one change reaches them all", (perf_counter() - start) * 1000)
            yield Figure(f"{count:,} streams: the server's memory", _megabytes(site), "MB", most)


def _megabytes(site: Site) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(site.pid)])) * 1024 / 1e6
