"""The evening of tests/browser, step for step, and then what these engines are known to do differently."""

import pytest

from tests.browser import steps, test_evening
from tests.browser.steps import connected, saved, signed_in
from tests.engines.pages import Expect
from tests.hosting.sites import wait_until

FIELDS = "[...document.querySelectorAll('input:read-write, select, textarea')]"
SMALL_TYPE = f"{FIELDS}.filter((it) => it.offsetWidth && parseFloat(getComputedStyle(it).fontSize) < 16)"
TALL_SELECTS = f"{FIELDS}.filter((it) => it.matches('select:not([multiple])') && it.offsetHeight > 50)"
NOTES_HEIGHT = "document.querySelector('[name=notes]').offsetHeight"


def assert_whole(page):
    assert page.evaluate("isSecureContext") is False
    assert page.evaluate("sessionStorage.errors") is None
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(245, 240, 228)"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(f"[...{SMALL_TYPE}, ...{TALL_SELECTS}].map((it) => it.name)") == []


def write_notes(page, table):
    page.locator(".tabs [href='#character']").click()
    page.locator("[name=notes]").click()
    before = page.evaluate(NOTES_HEIGHT)
    page.keyboard.type("a\n" * 8 + "rope")
    wait_until(lambda: table.kariol.refresh_from_db() or table.kariol.notes.endswith("rope"))
    saved(page)
    assert page.evaluate(NOTES_HEIGHT) > before


def open_with_no_network(page, real_site, table):
    page.site, sheet = real_site.url, table.kariol.get_absolute_url()
    signed_in(page, table.player).goto(sheet)
    connected(page)
    is_kept = f"navigator.serviceWorker.ready.then(() => caches.match('{sheet}')).then(Boolean)"
    wait_until(lambda: page.evaluate(is_kept))
    real_site.stop()
    page.goto(sheet)
    Expect(page.locator(".last-seen time")).to_be_visible()
    page.locator(".tabs [href='#character']").click()
    Expect(page.locator("[name=notes]")).to_have_value(table.kariol.notes)


@pytest.mark.slow
@pytest.mark.browser
def test_an_evening(real_site, open_page, table, monkeypatch):
    for module in (steps, test_evening):
        monkeypatch.setattr(module, "expect", Expect)
    test_evening.test_an_evening(real_site, open_page, table)
    gm, kariol, _noa = open_page.pages
    write_notes(kariol, table)
    for page in open_page.pages:
        assert_whole(page)
    gm.goto(table.campaign.encounters.get().get_absolute_url())
    Expect(gm.locator(".mini select").first).to_be_visible()
    assert_whole(gm)
    open_with_no_network(kariol, real_site, table)
