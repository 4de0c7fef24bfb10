"""Typing an amount at a row, and adding a foe beside a tired one."""

from playwright.sync_api import expect

from campaign.catalogues.services import create_entry
from campaign.characters.services import change_character
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.table.services import fights
from tests.browser.steps import saved, signed_in


def test_an_amount_is_a_tap_the_number_and_enter(open_page, table):
    counters = [{"name": "HP", "value": 34, "maximum": 34}]
    worm = create_entry(Creature, table.gm, name="Worm", tier="challenging", counters=counters)
    fights.reinforce(table.gm, fights.start(table.gm), {"creature": worm, "count": 2})
    gm = signed_in(open_page("en"), table.gm)
    gm.goto(table.page("table/"))
    row, box = gm.locator("[data-foe]").last, gm.get_by_label("Worm 2: HP")
    box.click()
    for typed, left in (("12", "22"), ("22", "0")):
        gm.keyboard.type(typed)
        expect(row.locator("> form output")).to_have_text(f"Takes off {typed}")
        gm.keyboard.press("Enter")
        expect(row.locator(".tally strong")).to_have_text(left)
        expect(box).to_have_value("")
        expect(row.locator("> form output")).to_be_empty()
    row.get_by_role("button", name="Down?").click()
    expect(row).to_contain_class("beaten")
    gm.get_by_label("Worm 1: HP").fill("1o")
    gm.keyboard.press("Enter")
    expect(gm.get_by_text("is not an amount").first).to_be_visible()
    expect(gm.locator("[data-foe] .tally strong")).to_have_text(["34", "0"])


def test_a_tier_button_adds_no_foe_to_an_exhausted_row(open_page, table):
    encounter = create_encounter(table.gm, foes=[{"tier": "routine", "exhaustion": "light"}])
    gm = signed_in(open_page("en"), table.gm)
    gm.goto(encounter.get_absolute_url())
    for _foe in range(2):
        gm.locator(".tiers").get_by_role("button", name="Routine").click()
    saved(gm)
    assert [(it.exhaustion, it.count) for it in encounter.foes.all()] == [("light", 1), ("none", 2)]


def test_with_no_network_each_amount_that_is_typed_counts_once(open_page, table):
    change_character(table.gm, table.noa, {"counters": [{"name": "HP", "value": 30, "maximum": 30}]})
    phone = signed_in(open_page("he", phone=True), table.other_player)
    phone.goto(table.noa.get_absolute_url())
    phone.context.set_offline(True)
    phone.locator(".main-counter .amount").click()
    phone.keyboard.type("4\n\n4\n")
    phone.locator(".main-counter .amount").click()
    phone.keyboard.type("1\n")
    phone.context.set_offline(False)
    expect(phone.locator(".main-counter strong")).to_have_text("21")
    expect(phone.locator(".main-counter .amount")).to_have_value("")

    # Unmarked, it would show as 2ק3+6.
    phone.locator("#throw-dice").press_sequentially("2ק6+3")
    expect(phone.locator("#throw-dice")).to_have_value("2ק6\u200f+3")
    phone.keyboard.press("Enter")
    expect(phone.locator("#last-throw")).to_contain_text("2ק6\u200f+3")
