"""A spreadsheet goes in and comes out, on the page that a campaign and the admin share."""

import pytest
from playwright.sync_api import expect

from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests.browser.steps import press, signed_in, words_in
from tests.catalogue_files.kit import FILES

WATCH_PROGRESS = """() => {
    const bar = document.querySelector("progress");
    window.steps = new Set();
    const stage = bar.previousElementSibling;
    new MutationObserver(() => steps.add(stage.textContent)).observe(stage, {childList: true});
}"""


def outcome(page, name):
    expect(page.locator(f"[data-outcome={name}]")).to_be_visible()
    return page.locator(f"[data-outcome={name}]")


@pytest.mark.parametrize("language", ["he", "en"])
def test_a_file_is_imported_and_its_exports_change_nothing(open_page, table, tmp_path, language):
    page, say = signed_in(open_page(language), table.gm), words_in(language)
    page.goto(table.page("items/import/"))
    page.set_input_files("[type=file]", FILES / "items-he-excel.csv")
    plan = outcome(page, "plan")
    assert not table.campaign.items.exists()
    press(plan, say("Import"))
    outcome(page, "imported")
    assert table.campaign.items.count() == 5
    for kind in ("XLSX", "CSV", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("button", name=kind).click()
        saved = tmp_path / download.value.suggested_filename
        download.value.save_as(saved)
        page.set_input_files("[type=file]", saved)
        expect(outcome(page, "plan")).to_contain_text(say("Everything in the file is already here."))


def test_another_games_list_is_pasted_and_mapped_by_hand(open_page, table):
    page, say = signed_in(open_page("he", phone=True), table.gm), words_in("he")
    page.goto(table.page("creatures/import/"))
    page.fill("[name=pasted]", "Monster\tCR\tHP\nOgre\t5\t59\nImp\t1/2\t10\nTroll\t5\t84")
    press(page, say("Check", "a file"))
    outcome(page, "problems")
    page.select_option("#column-1", "tier")
    for place, tier in enumerate(("deadly", "rabble")):
        with page.expect_response("**/import/"):
            page.select_option(f"#meaning-{place}", tier)
        expect(page.locator("#import-result")).not_to_have_attribute("aria-busy", "true")
    press(outcome(page, "plan"), say("Import"))
    outcome(page, "imported")
    tiers = dict(Creature.objects.values_list("name", "tier"))
    assert tiers == {"Ogre": "deadly", "Imp": "rabble", "Troll": "deadly"}


@pytest.mark.slow
def test_the_admin_shows_progress_on_a_long_file(real_site, open_page, table, tmp_path):
    table.gm.user.is_staff = table.gm.user.is_superuser = True
    table.gm.user.save()
    page, file = signed_in(open_page("he"), table.gm), tmp_path / "long.csv"
    file.write_text("Name,Bonus,Applies to\n" + "".join(f"Ring {it},1,saves\n" for it in range(3000)))
    page.goto("/admin/items/item/")
    page.click("a[href*='/import/']")
    page.set_input_files("[type=file]", file)
    plan = outcome(page, "plan")
    page.evaluate(WATCH_PROGRESS)
    press(plan, words_in("he")("Import"))
    outcome(page, "imported")
    assert words_in("he")("Saving…") in page.evaluate("[...steps]")
    assert Item.objects.filter(campaign=None, name__startswith="Ring ").count() == 3000


def test_ranges_and_columns_are_mapped_once_for_a_file_that_is_mended(open_page, table, tmp_path):
    page, file = signed_in(open_page("en"), table.gm), tmp_path / "foes.csv"
    file.write_text("Monster,CR,HP\n" + "".join(f"Foe {it},{it},{it * 9}\n" for it in range(1, 9)))
    page.goto(table.page("creatures/import/"))
    page.set_input_files("[type=file]", file)
    page.select_option("#column-1", "tier")
    page.select_option("#column-2", "counter")
    for tier, highest in (("rabble", "2"), ("deadly", "8")):
        page.fill(f"#up-to-{tier}", highest)
        page.keyboard.press("Tab")
    expect(outcome(page, "plan")).to_contain_text("New: 8")
    file.write_text("HP,Size,CR,Monster\n9,small,1/2,Imp\n50,big,7,Ogre\n")
    page.reload()
    page.set_input_files("[type=file]", file)
    press(outcome(page, "plan"), "Import")
    outcome(page, "imported")
    stored = [
        (it.tier, it.counters[0]["value"], it.free_fields[0]["value"])
        for it in Creature.objects.order_by("name")
    ]
    assert stored == [("rabble", 9, "small"), ("deadly", 50, "big")]
