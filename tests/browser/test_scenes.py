import pytest
from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure
from campaign.characters.services import change_character
from campaign.encounters.services import create_encounter
from tests.browser.steps import press, saved, signed_in


@pytest.fixture
def page(open_page, table):
    adventure = create_adventure(table.gm)
    for name in ("Gate", "Hall", "Crypt"):
        encounter = create_encounter(table.gm, foes=[{"tier": "challenging"}])
        add_scene(table.gm, adventure, name=name, encounter=encounter)
    page = signed_in(open_page("en"), table.gm)
    page.goto(adventure.get_absolute_url())
    return page


def test_scenes_are_reordered_by_dragging_and_by_keyboard(page):
    picture = page.locator(".fights li")
    page.locator("[data-grip]").nth(2).drag_to(page.get_by_role("heading", name="Scenes"))
    expect(picture).to_have_text(["1. Crypt", "2. Gate", "3. Hall"])

    page.get_by_label("More: Crypt").click()
    page.get_by_role("button", name="Move Crypt later").focus()
    page.keyboard.press("Enter")
    expect(picture).to_have_text(["1. Gate", "2. Crypt", "3. Hall"])
    page.keyboard.press("Enter")
    expect(picture).to_have_text(["1. Gate", "2. Hall", "3. Crypt"])


def test_a_supposition_redraws_the_picture(page):
    page.get_by_text("What if…").click()
    page.get_by_role("group", name="Suppose away").get_by_role("checkbox", name="Noa").check()
    expect(page.locator("#glance")).to_contain_text("not a forecast")
    expect(page.locator("[data-warning=hard_fights_in_a_row]")).to_be_visible()


def test_a_scene_gets_text_treasure_and_a_check_worked_out_backwards(page):
    press(page, "Hall")
    page.get_by_label("To read aloud").fill("A **cold** wind")
    saved(page)
    expect(page.locator(".in-place .drawn strong")).to_have_text("cold")
    page.get_by_label("Add treasure").fill("necklace")
    expect(page.locator("#found-items li")).to_have_count(1)
    page.locator("#found-items").get_by_role("button").click()
    expect(page.locator("#treasure")).to_contain_text("Silvered necklace")

    press(page, "Prepared check")
    page.get_by_label("Ready-made check").select_option("dodge_spit")
    expect(page.get_by_role("checkbox", name="Acid")).to_be_checked()
    page.get_by_label("Wanted chance, in percent").fill("60")
    press(page, "Use 4d10, which gives 60.0%")
    expect(page.locator("th.chosen")).to_contain_text("4d10")
    press(page, "Save")
    expect(page.locator("#contents")).to_contain_text("With 4d10")


def test_one_click_breaks_a_run_of_hard_fights_and_another_undoes_it(page, table):
    change_character(table.gm, table.noa, {"present": False})
    page.reload()
    run = page.locator("[data-warning=hard_fights_in_a_row]")
    press(run, "Add a rest after Hall")
    expect(run).to_have_count(0)
    page.get_by_label("More: Hall").click()
    press(page, "Remove the rest after Hall")
    expect(run).to_be_visible()


def test_a_warning_is_mended_from_its_scene_and_undone_in_the_planner(page, table):
    change_character(table.gm, table.noa, {"present": False})
    page.reload()
    press(page, "Challenging foe made routine: Easy, 50.0%")
    expect(page.locator("[data-reading=now]")).to_contain_text("50.0%")
    saved(page)
    press(page, "Undo")
    expect(page.locator("[data-reading=now]")).to_contain_text("100.0%")
