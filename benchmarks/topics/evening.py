"""A scripted evening, followed in Chromium by a GM's screen and six phones, here and at an earlier commit."""

import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from math import inf
from pathlib import Path
from time import monotonic

from playwright.sync_api import Browser, Page, Request, sync_playwright

from benchmarks.processor import busy_seconds
from benchmarks.relay import Relay
from benchmarks.script import PLAYERS, Person, Script, Step
from benchmarks.site import PATIENCE, ROOT, Site, serving
from benchmarks.timing import Figure
from scripts import chromium
from scripts.compile_messages import compile_messages

# The pages have caught up once none has had a request under way for this long.
QUIET = 0.25
PHONE, LAPTOP = (360, 700), (1366, 768)


class Group:
    def __init__(self, site: Site, browser: Browser, stack: ExitStack) -> None:
        self.site, self.script, self.browser, self.stack = site, Script(site), browser, stack
        self.waiting: set[Request] = set()
        self.moved = monotonic()
        self.screen, _relay = self._open(self.script.gm, "table/", LAPTOP)
        self.phones = [self._open(it, f"characters/{it.character}/", PHONE)[1] for it in self.script.players]
        self._catch_up()
        self.first_visit = self._used()["received"]
        # By whether the steps were new ones.
        self.totals = {False: Counter[str](), True: Counter[str]()}

    def _open(self, person: Person, path: str, size: tuple[int, int]) -> tuple[Page, Relay]:
        relay = self.stack.enter_context(closing(Relay(self.site.port)))
        context = self.browser.new_context(locale="he-IL", viewport={"width": size[0], "height": size[1]})
        self.stack.callback(context.close)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_cookies([{"name": "sessionid", "value": person.session, "url": relay.url}])
        page = context.new_page()
        page.on("request", self._began)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._ended)
        page.goto(f"{relay.url}/{self.script.root}{path}")
        page.locator("#connection[data-state=live]").wait_for(state="attached")
        return page, relay

    def _began(self, request: Request) -> None:
        if not request.url.endswith("/events/"):
            self.waiting.add(request)

    def _ended(self, request: Request) -> None:
        self.waiting.discard(request)
        self.moved = monotonic()

    def _catch_up(self) -> None:
        self.moved = start = monotonic()
        while self.waiting or monotonic() - self.moved < QUIET:
            if monotonic() - start > PATIENCE:
                raise RuntimeError(f"The pages never caught up: {[it.url for it in self.waiting]}")
            self.screen.wait_for_timeout(50)

    def _used(self) -> dict[str, int]:
        return {
            "ms": round(sum(busy_seconds(self.site).values()) * 1000),
            "received": sum(sum(it.received) for it in self.phones) // PLAYERS,
            "sent": sum(sum(it.sent) for it in self.phones) // PLAYERS,
        }

    def play(self, step: Step) -> None:
        total = self.totals[step.is_new]
        total.subtract(self._used())
        step.take()
        self._catch_up()
        total.update(self._used(), steps=1)


@contextmanager
def _checkout(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="melestra-benchmark-") as folder:
        archive = subprocess.run(
            ["git", "archive", "--end-of-options", commit], cwd=ROOT, capture_output=True
        )
        if archive.returncode:
            raise SystemExit(f"This needs a clone that has commit {commit}: {archive.stderr.decode()}")
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        compile_messages(Path(folder))
        yield Path(folder)


def run(site: Site, against: str = "d0bc618", scenes: int = 2) -> Iterator[Figure]:
    with ExitStack() as stack:
        earlier = stack.enter_context(serving(checkout=stack.enter_context(_checkout(against))))
        playwright = stack.enter_context(sync_playwright())
        if not (program := chromium.find(playwright)):
            raise SystemExit(chromium.HOW_TO_GET_ONE)
        browser = playwright.chromium.launch(executable_path=program, args=chromium.OPTIONS)
        stack.callback(browser.close)
        now, then = (Group(it, browser, stack) for it in (site, earlier))
        for _scene in range(scenes):
            for step, old_step in zip(now.script.scene(), then.script.scene(), strict=True):
                now.play(step)
                if not step.is_new:
                    then.play(old_step)

    same, new, old = now.totals[False], now.totals[True], then.totals[False]
    yield Figure("A first visit to a sheet", now.first_visit / 1000, "kB", 300)
    yield Figure(f"  at {against}", then.first_visit / 1000, "kB")
    measures = [("received", "A phone receives", "kB", 0.3), ("sent", "A phone sends", "kB", inf)]
    if old["ms"]:
        measures.insert(0, ("ms", "The server and Postgres take", "s", 1))
    for key, name, unit, most in measures:
        yield Figure(f"{name}, in {same['steps']} actions", same[key] / 1000, unit)
        yield Figure(f"  against {against}", same[key] / old[key], "×", most)
        both = (same[key] + new[key]) / old[key]
        yield Figure(
            f"  with {new['steps']} passes of the turn too, which only this version makes", both, "×"
        )
