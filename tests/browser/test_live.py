"""Pages on a real server, which nobody reloads."""

from playwright.sync_api import expect

from campaign.campaigns.services import remove
from campaign.characters.services import add_book_condition, change_character
from tests.browser.steps import press, saved, signed_in

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def connection_is(page, state):
    expect(page.locator("#connection")).to_have_attribute("data-state", state)


def test_a_phone_keeps_up_through_sleep_a_lost_network_and_a_restart(real_site, open_page, table):
    gm, phone = signed_in(open_page("en"), table.gm), signed_in(open_page("en", phone=True), table.player)
    for page in (gm, phone):
        page.goto(table.kariol.get_absolute_url())
        connection_is(page, "live")
    pills, notes = phone.locator("#pills"), phone.get_by_label("The player's notes")

    notes.press_sequentially("The cave")
    press(gm, "Partial shock")
    expect(pills).to_contain_text("Partial shock")
    phone.keyboard.type(" is damp")
    saved(phone)
    expect(notes).to_have_value("The cave is damp")
    press(gm, "Undo")
    expect(pills).not_to_contain_text("Partial shock")

    with phone.expect_event("requestfailed", lambda request: request.url.endswith("/events/")):
        phone.evaluate(SET_HIDDEN, True)
    add_book_condition(table.gm, table.kariol, "curse")
    phone.evaluate(SET_HIDDEN, False)
    expect(pills).to_contain_text("Curse")

    phone.context.set_offline(True)
    expect(phone.get_by_text("Not connected")).to_be_visible()
    add_book_condition(table.gm, table.kariol, "poison")
    phone.context.set_offline(False)
    expect(pills).to_contain_text("Poison")
    connection_is(phone, "live")

    real_site.stop()
    connection_is(phone, "lost")
    change_character(table.gm, table.kariol, {"exhaustion": "severe"})
    real_site.start()
    expect(pills).to_contain_text("Severe exhaustion")
    expect(phone.get_by_text("Not connected")).to_be_hidden()

    remove(table.gm, table.player)
    connection_is(phone, "removed")


def test_a_refresh_keeps_what_is_being_typed_inside_the_part_that_it_replaces(open_page, table):
    page = signed_in(open_page("en"), table.player)
    page.goto(table.kariol.get_absolute_url())

    def refresh_to(text):
        part = f'<div id="details" hx-swap-oob="innerHTML">{text}<form><input name="total"></form></div>'
        page.route(f"**{table.kariol.get_absolute_url()}?*", lambda route: route.fulfill(body=part))
        page.evaluate("htmx.trigger(document.body, 'changed')")
        expect(page.locator("#details")).to_have_text(text)

    refresh_to("One call")
    page.locator("[name=total]").press_sequentially("13")
    page.keyboard.press("ArrowLeft")
    refresh_to("Two calls")
    page.keyboard.type("2")
    expect(page.locator("[name=total]")).to_have_value("123")
