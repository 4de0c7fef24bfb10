"""Results change under the typist's hands, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from campaign.encounters.services import change_encounter, create_encounter
from tests.browser.steps import press, saved, signed_in


@pytest.fixture
def encounter(table):
    return create_encounter(table.gm, name="Ambush", foes=[{"tier": "routine", "count": 2}])


@pytest.fixture
def planner(open_page, table, encounter):
    page = signed_in(open_page("en"), table.gm)
    page.goto(encounter.get_absolute_url())
    return page


def test_typing_through_several_saves_keeps_every_letter_and_the_focus(planner, encounter):
    notes = planner.get_by_label("The GM's notes")
    for words in ("They wait ", "under the ", "bridge"):
        notes.press_sequentially(words)
        saved(planner)
    expect(notes).to_be_focused()
    encounter.refresh_from_db()
    assert encounter.gm_notes == "They wait under the bridge"


def test_a_wrong_number_is_named_and_stays_until_it_is_mended(planner, encounter):
    count = planner.get_by_label("How many")
    count.fill("5000")
    expect(planner.get_by_role("alert").first).to_contain_text("Foes, row 1, How many: 5000 is out of range")
    expect(count).to_have_value("5000")
    expect(count).to_have_attribute("aria-invalid", "true")
    assert encounter.foes.get().count == 2

    count.fill("3")
    saved(planner)
    expect(planner.locator(".problems, .field-error")).to_have_count(0)
    expect(planner.locator(".member-row .points")).to_have_text("15 pts")


def test_quick_taps_all_count_and_a_link_waits_for_the_save(planner, encounter):
    for _ in range(5):
        planner.get_by_role("button", name="Rabble 3 pts").click()
    press(planner, "Party")
    expect(planner.get_by_role("heading", name="The party", level=1)).to_be_visible()
    assert [(foe.tier, foe.count) for foe in encounter.foes.all()] == [("routine", 2), ("rabble", 5)]


def test_a_foe_from_the_bestiary_brings_its_name_tier_and_range(planner, table, encounter):
    worm = create_entry(Creature, table.gm, name="תּוֹלַע הטחב", tier="challenging", ranged=True)
    planner.get_by_label("Search for a creature…").fill("תולע")
    planner.locator("#found-creatures").get_by_role("button").click()
    expect(planner.locator("[data-reading=now]")).to_contain_text("100.0%")
    foe = encounter.foes.last()
    assert (foe.creature, foe.name, foe.tier, foe.ranged) == (worm, worm.name, "challenging", True)


def test_an_offline_save_says_so_and_goes_through_when_the_network_returns(planner, encounter):
    planner.context.set_offline(True)
    planner.get_by_label("Hint to the players").fill("Bones")
    expect(planner.locator("#waiting")).to_contain_text("No connection")
    expect(planner.locator("[data-status]")).to_have_text("Not saved")
    planner.context.set_offline(False)
    saved(planner)
    encounter.refresh_from_db()
    assert encounter.hint == "Bones"


def test_being_signed_out_does_not_pass_for_a_save(planner):
    planner.context.clear_cookies(name="sessionid")
    planner.get_by_label("Hint to the players").fill("Bones")
    expect(planner.locator("#waiting")).to_contain_text("signed out")
    expect(planner.locator("[data-status]")).to_have_text("Not saved")


def test_the_later_of_two_gms_is_told_and_keeps_their_text(planner, table, encounter):
    change_encounter(table.gm, encounter, {"name": "Smoke", "way_out": "The river"})
    planner.get_by_label("Encounter name").fill("Bones")
    expect(planner.locator(".problems [data-version=theirs]")).to_have_text("Smoke")
    press(planner, "Keep mine")
    saved(planner)
    encounter.refresh_from_db()
    assert (encounter.name, encounter.way_out) == ("Bones", "The river")


def test_an_acknowledged_warning_returns_when_the_band_changes(planner):
    planner.get_by_label("How many").fill("4")
    expect(planner.locator("[data-warning=deaths_possible]")).to_be_visible()
    press(planner, "Leave it so")
    expect(planner.locator("[data-acknowledged=deaths_possible]")).to_be_visible()
    planner.get_by_label("How many").fill("3")
    expect(planner.locator("[data-reading=now]")).to_contain_text("75.0%")
    planner.get_by_label("How many").fill("4")
    expect(planner.locator("[data-warning=deaths_possible]")).to_be_visible()


def test_a_tap_on_the_sheet_changes_the_rating_and_keeps_the_focus(open_page, table):
    page = signed_in(open_page("en"), table.player)
    page.goto(f"{table.kariol.get_absolute_url()}?preset=dodge_spit")
    press(page, "Medium")
    expect(page.locator("[data-rating]")).to_have_text("21")
    expect(page.get_by_role("button", name="Medium", exact=True)).to_be_focused()
    page.locator("#rung-2d12").click()
    expect(page.locator("[data-chance]")).to_have_text("95.8%")


@pytest.mark.parametrize(
    ("address", "taps", "result", "shows"),
    [
        (
            "/calculators/rating/",
            ["Rabbit's-foot charm", "Silvered necklace", "Athletics ring"],
            "[data-rating]",
            "27",
        ),
        (
            "/calculators/encounter/",
            ["Deadly 30", "Rabble 3", "Rabble 3"],
            "[data-reading=now]",
            "Hard 90.0%",
        ),
    ],
)
def test_a_calculators_address_gives_someone_else_the_same_result(open_page, address, taps, result, shows):
    page, friend = open_page("en"), open_page("en")
    page.goto(address)
    for tap in taps:
        page.get_by_role("button", name=tap).click()
    expect(page.locator(result)).to_contain_text(shows)
    friend.goto(page.url)
    expect(friend.locator(result)).to_contain_text(shows)
