from datetime import UTC, datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure
from tests.browser.steps import press, saved, signed_in, taps
from tests.evenings.play import jump, wait


def in_zone(page, zone):
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})
    return page


@pytest.mark.slow
def test_the_gm_notes_sums_up_and_sets_a_date_that_a_player_reads_in_their_own_zone(open_page, table):
    add_scene(table.gm, create_adventure(table.gm, name="Under the moss"), name="The nest")
    gm = in_zone(signed_in(open_page("en"), table.gm), "Asia/Jerusalem")
    gm.goto(table.page())
    with taps(gm, 1):
        press(gm, "Start at the table")
        expect(gm.locator("#scene h2")).to_have_text("The nest")
    gm.locator("#quick-note [name=text]").fill("Hila lies")
    gm.keyboard.press("Enter")
    expect(gm.locator("#quick-note [name=text]")).to_have_value("")
    jump(table)
    wait(days=14)

    gm.goto(table.page())
    expect(gm.locator("#left-off")).to_contain_text("14 days ago")
    expect(gm.locator("[data-event=notes]")).to_contain_text("Hila lies")
    press(gm, "Write a recap")
    gm.get_by_label("Recap", exact=True).fill("They jumped.")
    saved(gm)
    year = timezone.now().year + 1
    gm.goto(table.page("evenings/next/"))
    gm.get_by_label("When").fill(f"{year}-07-07T20:00")
    press(gm, "Save")
    expect(gm.locator("#next-evening")).to_contain_text("8:00 PM")
    assert table.campaign.next_evening.at == datetime(year, 7, 7, 17, tzinfo=UTC)
    gm.goto(table.page("evenings/next/"))
    gm.get_by_label("Where").fill("At Dana's")
    press(gm, "Save")
    expect(gm.locator("#next-evening")).to_contain_text("At Dana's")
    expect(gm.locator("#next-evening")).to_contain_text("8:00 PM")

    phone = in_zone(signed_in(open_page("he", phone=True), table.player), "Europe/London")
    phone.goto(table.page())
    expect(phone.locator("#next-evening")).to_contain_text("18:00")
    expect(phone.locator("[data-evening]")).to_contain_text("They jumped.")
    expect(phone.locator("main")).not_to_contain_text("Hila lies")
