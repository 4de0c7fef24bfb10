"""Pages on a real server, which nobody reloads."""

import pytest
from playwright.sync_api import expect

from campaign.campaigns.services import accept, invite, remove
from campaign.catalogues.services import create_entry
from campaign.characters.services import add_book_condition, add_condition, change_character
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.table.services.rolls import call_for, cancel
from rules import READY_MADE, Dice
from tests.browser.steps import press, refreshed, saved, signed_in, until
from tests.conftest import api_as, new_user

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def connection_is(page, state):
    expect(page.locator("#connection")).to_have_attribute("data-state", state)


@pytest.mark.slow
def test_a_phone_keeps_up_through_sleep_a_lost_network_and_a_restart(real_site, open_page, table):
    gm, phone = signed_in(open_page("en"), table.gm), signed_in(open_page("en", phone=True), table.player)
    for page in (gm, phone):
        page.goto(f"{table.kariol.get_absolute_url()}#character")
        connection_is(page, "live")
    pills, notes = phone.locator("#pills"), phone.get_by_label("The player's notes")

    notes.press_sequentially("The cave")
    press(gm, "Partial shock")
    expect(pills).to_contain_text("Partial shock")
    phone.keyboard.type(" is damp")
    saved(phone)
    expect(notes).to_have_value("The cave is damp")
    expect(gm.locator("#last-change")).to_contain_text("Partial shock")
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


def test_a_refresh_keeps_the_text_and_the_caret_while_a_card_arrives_above(open_page, table):
    def call(name):
        return call_for(table.gm, [table.kariol], name=name, check=READY_MADE["dodge_spit"], dice=Dice(3, 12))

    first, second = call("First"), call("Second")
    page = signed_in(open_page("en"), table.player)
    page.goto(table.kariol.get_absolute_url())
    total = page.locator(f"[data-call='{second.pk}'] [name=total]")
    total.press_sequentially("13")
    page.keyboard.press("ArrowLeft")
    cancel(table.gm, first)
    call("Third")
    refreshed(page)
    expect(page.locator("#turns h2")).to_have_text(["Second", "Third"])
    page.keyboard.type("2")
    expect(total).to_have_value("123")


@pytest.mark.slow
def test_no_tap_is_lost_to_a_refresh(real_site, open_page, table):
    change_character(table.gm, table.kariol, {"counters": [{"name": "Arrows", "value": 20}]})
    page = signed_in(open_page("en"), table.player)
    page.goto(table.kariol.get_absolute_url())
    connection_is(page, "live")
    fewer, count = page.get_by_label("One fewer"), page.locator(".count")

    held, sheet = [], f"**{table.kariol.get_absolute_url()}"
    page.route(sheet, lambda it: it.continue_() if held else held.append(it))
    page.evaluate("refresh.soon()")
    # The page asks for one copy at a time, so only this one can bring the change.
    until(page, lambda: held)
    change_character(table.gm, table.kariol, {"luck_modifier": 2})
    fewer.hover()
    page.mouse.down()
    with page.expect_response(sheet):
        held[0].continue_()
    page.wait_for_timeout(300)  # time enough to draw it, if the page did not wait
    expect(page.locator("#details")).not_to_contain_text("+2")
    page.mouse.up()
    expect(count).to_have_text("19")
    expect(page.locator("#details")).to_contain_text("+2")

    fewer.evaluate("button => { for (let tap = 0; tap < 12; tap++) button.click(); }")
    expect(count).to_have_text("7")


@pytest.mark.slow
def test_lists_keep_up_and_keep_their_search(real_site, open_page, table):
    page = signed_in(open_page("en"), table.gm)
    create_entry(Creature, table.gm, name="Bear", tier="rabble")
    page.goto(table.page("creatures/"))
    connection_is(page, "live")
    page.get_by_role("searchbox").fill("wolf")
    expect(page.locator("#entries")).to_contain_text("No creature matches")
    api_as(table.gm).post(table.api("creatures/"), {"name": "Grey wolf", "tier": "rabble"})
    expect(page.locator("#entries")).to_contain_text("Grey wolf")
    expect(page.locator("#entries")).not_to_contain_text("Bear")

    page.goto(table.page("members/"))
    connection_is(page, "live")
    accept(invite(table.gm, "player"), new_user("latecomer"))
    expect(page.locator("#members")).to_contain_text("latecomer")


def test_the_view_as_a_player_is_live_and_refuses_a_tap(real_site, open_page, table):
    page = signed_in(open_page("en"), table.gm)
    page.goto(table.kariol.get_absolute_url())
    press(page, "View as this player")
    expect(page.get_by_text("You are viewing the site as")).to_be_visible()
    connection_is(page, "live")
    add_condition(table.gm, table.kariol, name="Hex", hidden=True)
    add_book_condition(table.gm, table.kariol, "poison")
    expect(page.locator("#conditions")).to_contain_text("Poison")
    expect(page.locator("main")).not_to_contain_text("Hex")
    press(page, "Away")
    expect(page.locator("#toast")).to_contain_text("nothing can be changed")


def test_a_refresh_offers_no_proposal_that_would_replace_unsaved_rows(open_page, table):
    page = signed_in(open_page("en"), table.gm)
    page.goto(create_encounter(table.gm, name="Ambush", foes=[{"tier": "routine"}]).get_absolute_url())
    page.get_by_label("How many").first.fill("5000")
    expect(page.locator("#mixes")).to_contain_text("once the mistake")
    refreshed(page)
    expect(page.locator("#mixes")).to_contain_text("once the mistake")
