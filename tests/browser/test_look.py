"""Every page, on a small phone and a laptop, in both languages and both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from campaign.campaigns.services import invite
from campaign.characters.services import add_book_condition, change_character
from campaign.home.sample import create_sample
from tests.browser.steps import signed_in
from tests.conftest import new_user

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
PUBLIC = ["/", "/rules/", "/calculators/rating/", "/calculators/encounter/", "/account/sign-up/", "/nowhere/"]
PUBLIC += ["/api/", "/calculators/encounter/?foes-0-tier=epic&foes-0-count=1&draw-band=hard"]


def gm_pages(gm):
    campaign = gm.campaign
    noa = campaign.characters.all()[1]
    change_character(gm, noa, {"exhaustion": "severe", "name": "Noa " + "the-very-long-" * 5})
    add_book_condition(gm, noa, "curse")
    invite(gm, "player")
    inside = [
        "",
        "encounters/",
        "creatures/",
        "creatures/new/",
        "items/",
        "members/",
        "settings/",
        "settings/terms/",
    ]
    rows = [noa, campaign.encounters.all()[4], campaign.items.first()]
    adventure = campaign.adventures.get()
    rows += [adventure, adventure.scenes.last(), campaign.prepared_checks.first()]
    return [
        "/",
        "/account/",
        *(campaign.get_absolute_url() + path for path in inside),
        *(row.get_absolute_url() for row in rows),
        noa.get_absolute_url() + "edit/",
        adventure.get_absolute_url() + "print/",
    ]


def faults(page, address):
    page.goto(address)
    found = [
        f"{address}: {violation['id']} at {violation['nodes'][0]['target']}"
        for violation in Axe().run(page, options=WCAG).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append(f"{address}: scrolls sideways")
    return found


@pytest.mark.usefixtures("book_items")
@pytest.mark.parametrize(
    ("language", "width", "dark"), [("he", 360, True), ("en", 360, False), ("he", 1280, False)]
)
def test_no_page_scrolls_sideways_or_fails_wcag(open_page, language, width, dark):
    page = open_page(language, dark=dark)
    page.set_viewport_size({"width": width, "height": 800})
    found = [fault for address in PUBLIC for fault in faults(page, address)]
    gm = create_sample(new_user("gm"))
    signed_in(page, gm)
    assert found + [fault for address in gm_pages(gm) for fault in faults(page, address)] == []
