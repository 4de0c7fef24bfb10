"""A player's sheet, when the site cannot be reached."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from campaign.characters.services import change_character
from tests.browser.steps import connected, press, refreshed, signed_in, until, words_in

KEPT = "async (path) => (await (await caches.match(path))?.text()) ?? ''"


def with_a_copy(open_page, table, language="en"):
    page = signed_in(open_page(language, phone=True, service_workers="allow"), table.player)
    page.goto(table.kariol.get_absolute_url())
    page.evaluate("navigator.serviceWorker.ready")
    until(page, lambda: "Kariol" in kept(page, table))
    return page


def kept(page, table):
    return page.evaluate(KEPT, table.kariol.get_absolute_url())


@pytest.mark.slow
def test_the_last_seen_sheet_opens_with_its_time_until_signing_out(real_site, open_page, table):
    say, page = words_in("he"), with_a_copy(open_page, table, "he")
    connected(page)
    changed = datetime.now(UTC).replace(microsecond=0)
    change_character(table.gm, table.kariol, {"notes": "Owes <b>Noa</b> a rope", "gm_notes": "Cursed"})
    until(page, lambda: "a rope" in kept(page, table))
    assert "Cursed" not in kept(page, table)

    real_site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for address in ("/", table.page(), table.kariol.get_absolute_url() + "?preset=swim"):
        page.goto(address)
        expect(page.locator("h1")).to_contain_text("Kariol")
    time = page.locator(".last-seen time")
    expect(time).to_contain_text(":")
    assert changed <= datetime.fromisoformat(time.get_attribute("datetime")) <= datetime.now(UTC)
    expect(page.locator("[name=notes]")).to_be_hidden()
    page.locator(".tabs [href='#character']").click()
    expect(page.locator("[name=notes]")).to_have_value("Owes <b>Noa</b> a rope")
    expect(page.locator("[name=notes]")).to_be_visible()
    expect(time).to_be_in_viewport()
    expect(page.locator("button:enabled, input:enabled, textarea:read-write")).to_have_count(0)

    real_site.start()
    # It asks every few seconds, and the workers have yet to draw their first page.
    expect(time).to_have_count(0, timeout=60_000)
    connected(page)
    page.goto("/account/")
    with page.expect_navigation():
        press(page, say("Sign out"))
    until(page, lambda: not page.evaluate("caches.keys()"))


@pytest.mark.parametrize("loss", ["the sign-in", "the character"])
def test_the_copy_goes_with_the_right_to_see_it(open_page, table, loss):
    page = with_a_copy(open_page, table)
    if loss == "the sign-in":
        page.context.clear_cookies()
    else:
        change_character(table.gm, table.kariol, {"player": table.other_player})
    page.reload()
    until(page, lambda: not page.evaluate("caches.keys()"))


def test_a_gms_device_keeps_no_sheet(open_page, table):
    page = signed_in(open_page(service_workers="allow"), table.gm)
    for address in (table.page(), table.player.view_as_url):
        page.goto(f"{address}characters/{table.kariol.pk}/")
        refreshed(page)
        expect(page.locator("#last-seen")).to_have_count(0)
    assert page.evaluate("caches.keys()") == []
