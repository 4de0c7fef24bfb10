"""A GM, a player and their pages, on a site filled to a given size."""

import json
from collections.abc import Callable
from functools import partial

from benchmarks.site import Client, Site

ROLLS_A_CAMPAIGN = 1000
Calls = dict[str, Callable[[], object]]


class Seated:
    def __init__(self, site: Site, campaigns: int, rolls: int | None = None) -> None:
        rolls = campaigns * ROLLS_A_CAMPAIGN if rolls is None else rolls
        made = json.loads(
            site.python(f"from benchmarks.population import populate; populate({campaigns}, {rolls})")
        )
        self.paths: dict[str, str] = made["paths"]
        self.gm, self.player, self.newcomer = (
            site.in_session(made["sessions"][role], django_language="he")
            for role in ("gm", "player", "newcomer")
        )
        self.program = Client(site.port, {"Authorization": f"Token {made['token']}"})

    def floor(self) -> bytes:
        """The home page of an account that has no campaign."""
        return self.newcomer.request("GET", "/")

    def pages(self) -> Calls:
        opened = {
            "Sheet, for its player": (self.player, "sheet"),
            "Sheet, for the GM": (self.gm, "sheet"),
            "Planner": (self.gm, "planner"),
            "GM's screen, in a fight of ten": (self.gm, "screen"),
            "Campaign's home, for the GM": (self.gm, "home"),
            "Campaign's home, for a player": (self.player, "home"),
            "Adventure": (self.gm, "adventure"),
        }
        return {name: partial(who.request, "GET", self.paths[page]) for name, (who, page) in opened.items()}
