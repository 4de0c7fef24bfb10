"""A phone shows one of the sheet's tabs at a time."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import press, refreshed, signed_in


def shows(page, tab):
    expect(page.locator(".tab:visible")).to_have_id(tab)


def test_tabs_need_no_script_and_outlast_a_reload_and_back(browser, live_server, transactional_db, table):
    with browser.new_context(base_url=live_server.url, locale="en", java_script_enabled=False, **PHONE) as it:
        page = signed_in(it.new_page(), table.player)
        page.goto(table.kariol.get_absolute_url())
        shows(page, "rolls")
        press(page.locator(".tabs"), "The table")
        expect(page.locator("#latest")).to_be_visible()
        for label, tab in (("Character", "character"), ("Gear", "gear")):
            press(page.locator(".tabs"), label)
            shows(page, tab)
        page.reload()
        shows(page, "gear")
        page.go_back()
        shows(page, "character")
        press(page, "Light")
        expect(page.locator("#pills")).to_contain_text("Light exhaustion")
        shows(page, "character")


def test_a_tab_and_the_picked_roll_outlast_news_from_the_table(open_page, table):
    page = signed_in(open_page("en", phone=True), table.player)
    page.goto(table.kariol.get_absolute_url())
    page.locator("#attribute-willpower").tap()
    expect(page.locator("[data-rating]")).to_have_text("10")
    expect(page.locator("[data-rating]")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)
    press(page, "Gear")
    refreshed(page)
    shows(page, "gear")
    page.reload()
    shows(page, "gear")
    press(page, "Rolls")
    expect(page.locator("[data-rating]")).to_have_text("10")
