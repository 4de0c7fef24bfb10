"""A GM and two players on two workers. Nobody reloads, and every action keeps to its count of taps."""

import pytest
from playwright.sync_api import expect

from campaign.adventures.services import create_check
from campaign.encounters.services import create_encounter
from rules import READY_MADE, Dice
from tests.browser.steps import connected, press, signed_in, taps


@pytest.mark.slow
def test_an_evening(real_site, open_page, table):
    create_check(table.gm, name="The pit", check=READY_MADE["jump_pit"], dice=Dice(3, 12))
    create_encounter(
        table.gm, name="The dragon", foes=[{"tier": "epic"}], purpose="avoid", hint="Melted armour"
    )
    gm = signed_in(open_page("en"), table.gm)
    kariol, noa = (signed_in(open_page("en", phone=True), it) for it in (table.player, table.other_player))
    for page, url in (
        (gm, table.page("table/")),
        (kariol, table.kariol.get_absolute_url()),
        (noa, table.page("party/")),
    ):
        page.goto(url)
    connected(gm, kariol, noa)
    rows = {
        who: gm.locator(f"[data-character='{key}']")
        for who, key in (("kariol", table.kariol.pk), ("noa", table.noa.pk), ("all", "all"))
    }
    now, log, asked = gm.locator("[data-reading=now]"), gm.locator("#latest"), kariol.locator("[data-call]")

    with taps(gm, 1):
        gm.get_by_role("button", name="The pit").click()
    expect(asked.locator("[data-rating]")).to_have_text("23")
    expect(noa.locator("[data-call] [data-rating]")).to_have_text("10")
    with taps(kariol, 1):
        asked.get_by_label("The total of real dice").click()
        kariol.keyboard.type("1")
        with taps(noa, 1):
            press(noa.locator("[data-call]"), "Roll")
        expect(log).to_contain_text("Noa")
        with taps(gm, 2):
            rows["kariol"].get_by_text("Exhaustion or condition").click()
            press(rows["kariol"], "Light exhaustion")
        expect(asked.locator("[data-rating]")).to_have_text("22")
        kariol.keyboard.type("9\n")
    for page in (gm, kariol):
        expect(page.locator(".reason", has_text="Athletics made the difference")).to_contain_text(
            "19 against"
        )
    with taps(gm, 1):
        rows["kariol"].get_by_role("button", name="Clear: Light exhaustion").click()
    expect(kariol.locator("#pills")).not_to_contain_text("exhaustion")

    with taps(gm, 1 + 3):
        press(gm, "Unplanned fight")
        for count in (1, 2, 3):
            gm.get_by_role("button", name="Routine").click()
            expect(gm.locator("[data-foe]")).to_have_count(count)
    expect(now).to_have_attribute("data-band", "normal")
    expect(now).to_contain_text("before “Hard”")
    press(kariol, "Character")
    press(kariol.locator("#conditions"), "Light")
    expect(now).to_have_attribute("data-band", "hard")

    real_site.restart()
    connected(gm, kariol, noa)

    fighter = gm.locator(f"[data-fighter='{table.noa.pk}']")
    for mark in ("Away", "Collapsed"):
        with taps(gm, 1):
            press(fighter, mark)
        expect(now).to_have_attribute("data-band", "too_deadly")
        with taps(gm, 1):
            press(gm, "Undo")
        expect(now).to_have_attribute("data-band", "hard")
    with taps(gm, 2):
        rows["all"].get_by_text("Everyone…").click()
        press(rows["all"], "Partial shock")
    expect(noa.locator("#party .pills")).to_contain_text("Partial shock")
    with taps(gm, 1):
        rows["all"].get_by_role("button", name="Clear: Partial shock").click()
    expect(noa.locator("#party .pills")).not_to_contain_text("Partial shock")

    with taps(gm, 3):
        press(gm.locator(".call-by"), "Wisdom")
        gm.locator("#rung-3d10").click()
        press(gm, "Call the roll")
    expect(asked).to_contain_text("3d10")
    expect(asked.locator("[data-rating]")).to_have_text("11")
    expect(asked).to_be_in_viewport()
    press(gm, "Cancel the call")
    expect(asked).to_have_count(0)

    with taps(gm, 3):
        gm.locator("#the-party > summary").click()
        gm.get_by_label("Give an item…").click()
        gm.keyboard.type("rabbit")
        expect(gm.locator("[data-item]")).to_have_count(1)
        press(gm.locator("[data-item]"), "Kariol")
    expect(kariol.locator("#inventory")).to_contain_text("Rabbit's-foot charm")

    gm.keyboard.press("Escape")
    press(gm, "End the encounter")
    gm.get_by_role("button", name="End the encounter").click()
    gm.get_by_text("Start a planned encounter").click()
    press(gm, "The dragon")
    expect(gm.locator("[data-warning=hint_not_given]")).to_be_visible()
    with taps(gm, 1):
        press(gm, "The hint was given")
    expect(gm.locator("[data-warning=hint_not_given]")).to_have_count(0)
