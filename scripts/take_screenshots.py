"""What scripts/screenshots runs: retakes the guide's pictures, in each language, on a throwaway site."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.site import HOST, Site, serving
from scripts import chromium

FOLDER = Path(__file__).resolve().parents[1] / "static" / "guide"
LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 780},
    "is_mobile": True,
    "device_scale_factor": 2,
}
PEOPLE = ("gm", "player1", "player2", "player3", "player4")
SAMPLE = """
from django.utils import translation
from campaign.accounts.models import User
from campaign.home.sample import create_played_sample
gm, *players = (User.objects.get_or_create(username=name)[0] for name in {people!r})
with translation.override({language!r}):
    print(create_played_sample(gm, players).campaign_id)
"""


def _signed_in(browser: Browser, site: Site, username: str, language: str, screen: dict[str, Any]) -> Page:
    address = f"http://{HOST}:{site.port}"
    context = browser.new_context(base_url=address, locale=language, reduced_motion="reduce", **screen)
    session = site.signed_in(username).cookies["sessionid"].value
    cookies = {"sessionid": session, "django_language": language}
    context.add_cookies([{"name": name, "value": value, "url": address} for name, value in cookies.items()])
    return context.new_page()


def _scenes(browser: Browser, site: Site, language: str) -> Iterator[tuple[str, Page]]:
    campaign = site.python(SAMPLE.format(people=PEOPLE, language=language))
    client = site.with_token("gm")

    def api(path: str, body: object = None, method: str | None = None) -> Any:
        # The server hangs up on a connection that idles while pages are drawn.
        client.connection.close()
        answer = client.api(f"campaigns/{campaign}/{path}", body, method)
        return answer.get("results", answer)

    def opened(page: Page, path: str) -> Page:
        page.goto(f"/campaigns/{campaign}/{path}")
        page.wait_for_selector("#connection[data-state=live]", state="attached")
        page.evaluate("document.fonts.ready")
        page.mouse.move(0, 0)
        return page

    gm = _signed_in(browser, site, "gm", language, LAPTOP)
    phone = _signed_in(browser, site, "player1", language, PHONE)
    kariol, noa, dana, _itai = (row["id"] for row in api("characters/"))
    encounters = {row["role"]: row["id"] for row in api("encounters/")}

    yield "home", opened(gm, "")
    yield "sheet", opened(phone, f"characters/{kariol}/?preset=dodge_spit#picked-roll")
    for tired in (noa, dana):
        api(f"characters/{tired}/", {"exhaustion": "light"}, "PATCH")
    yield "planner", opened(gm, f"encounters/{encounters['finale']}/")
    yield "adventure", opened(gm, f"adventures/{api('adventures/')[0]['id']}/")

    fight = f"fights/{api('fights/', {'encounter': encounters['milestone']})['id']}/"
    worms = [row for row in api(f"{fight}combatants/") if not row["character"]][:2]
    for place, worm in enumerate(worms):
        api(f"{fight}combatants/{worm['id']}/", {"seen": True, "place": 1 + place * 2}, "PATCH")
    blow = {"counter": worms[0]["counters"][0]["name"], "step": -11}
    api(f"{fight}combatants/{worms[0]['id']}/count/", blow)
    for _turn in range(2):
        api(f"{fight}next-turn/", {})
    opened(gm, "table/").locator("[data-card] [name=prepared]").first.click()
    call = gm.locator("[data-call]").get_attribute("data-call")
    for character, total in ((noa, 17), (dana, 7)):
        api(f"roll-calls/{call}/rolls/", {"character": character, "total": total})
    yield "call", opened(phone, f"characters/{kariol}/")
    yield "table", opened(gm, "table/")


def main() -> None:
    parser = ArgumentParser("scripts/screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    folder = parser.parse_args().folder
    with serving() as site, sync_playwright() as playwright:
        program = chromium.find(playwright) or sys.exit(f"No browser was found. {chromium.HOW_TO_GET_ONE}")
        browser = playwright.chromium.launch(executable_path=program)
        for language in ("en", "he"):
            for name, page in _scenes(browser, site, language):
                page.screenshot(path=folder / f"{name}.{language}.png")
        browser.close()


if __name__ == "__main__":
    main()
