"""A GM plans an adventure from nothing, and a visitor uses the same tools on the calculator."""

import re
import unicodedata
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from campaign.catalogues.services import create_entry
from campaign.characters.services import change_character, create_character
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.services import create_encounter
from tests.browser.steps import aim_for, choose, expect_band, press, saved, signed_in, words_in, write_scene

SCENES = ["Gate", "Bridge", "Pool", "Nest", "Temple"]
A4_POINTS = (595, 842)


def foes_of(name):
    return list(Encounter.objects.get(name=name).foes.values_list("name", "count", "pinned"))


@pytest.mark.parametrize("language", [pytest.param("he", marks=pytest.mark.slow), "en"])
def test_an_adventure_is_planned_mended_and_printed(open_page, table, language):
    say, page = words_in(language), signed_in(open_page(language), table.gm)
    party = [table.kariol, table.noa, *(create_character(table.gm, name=it) for it in ("Dana", "Itai"))]
    create_entry(Creature, table.gm, name="Priest", tier="deadly")
    create_entry(Creature, table.gm, name="Guard", tier="routine")
    page.goto(table.page("adventures/"))
    press(page, say("New adventure"))
    page.wait_for_url(re.compile(r"adventures/\d+/"))
    adventure = page.url

    for name, band in zip(SCENES, ["easy", "normal", None, "hard", None], strict=True):
        write_scene(page, say, name, band)

    press(page, say("Plan an encounter"))
    page.get_by_label(say("Search for a creature…")).fill("priest")
    page.locator("#found-creatures").get_by_role("button", name="Priest").click()
    page.get_by_role("checkbox", name=say("Pin")).check()
    aim_for(page, "dangerous")
    expect(page.locator("[data-mix]")).to_contain_text(["Priest"] * 3)
    page.locator("[data-mix]", has_text=re.compile(r"Guard\s×2")).get_by_role("button").click()
    expect_band(page, "dangerous")
    saved(page)
    assert foes_of("Temple") == [("Priest", 1, True), ("Guard", 2, False)]

    for character in party:
        change_character(table.gm, character, {"exhaustion": "severe"})
    page.reload()
    fix = page.locator("[data-warning=too_deadly_fight]").get_by_role("button", name="125.0%")
    fix.click()
    expect_band(page, "dangerous", "now")
    saved(page)
    page.reload()
    press(page, say("Undo"))
    expect_band(page, "too_deadly", "now")
    fix.click()
    expect(page.locator("[data-reading=now]")).to_contain_text("125.0%")
    saved(page)
    assert foes_of("Temple") == [("Priest", 1, True), ("Guard", 1, False)]

    page.goto(adventure)
    expect(page.locator(".fights li")).to_have_count(4)
    choose(page, say("Print"))
    expect(page.locator(".scene")).to_have_count(5)
    sheets = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert all(tuple(it.mediabox[2:]) == pytest.approx(A4_POINTS, abs=1) for it in sheets)
    printed = unicodedata.normalize("NFKC", " ".join(it.extract_text() for it in sheets))
    assert [it for it in [*SCENES, "Priest", "125.0%"] if it not in printed] == []
    assert table.gm.user.username not in printed
    # The credit heads the first page, so that it never gets the last to itself.
    credit = say("Melestra is a game by Gideon Orbach.").split()[-2]
    assert [credit in it.extract_text() for it in sheets] == [True] + [False] * (len(sheets) - 1)


def test_the_calculator_mends_an_impossible_request_and_undoes_step_by_step(open_page):
    page = open_page("en", phone=True)
    page.goto("/calculators/encounter/?draw-band=hard&draw-tiers=rabble&draw-max_foes=5")
    expect(page.locator("[data-reason]")).to_contain_text("falls short")
    press(page, "Up to 11 foes")
    page.locator("[data-mix] button").first.click()
    expect_band(page, "hard")
    page.get_by_role("button", name="One band easier").click()
    expect_band(page, "normal")

    press(page, "Undo")
    expect_band(page, "hard")
    press(page, "Undo")
    expect(page.locator("[data-rows=foes] [data-row]")).to_have_count(0)
    expect(page.locator("[data-undo-bar]")).to_be_hidden()


def test_a_fix_keeps_the_rest_of_the_rows_and_undo_never_takes_a_later_edit(open_page, table):
    foes = [
        {"name": "Scout", "tier": "rabble", "present": False, "ranged": True, "exhaustion": "light"},
        {"name": "Guard", "tier": "routine", "count": 6, "pinned": True},
    ]
    encounter = create_encounter(table.gm, foes=foes)
    scout, guard = encounter.plan().foes
    page = signed_in(open_page("en"), table.gm)
    page.goto(encounter.get_absolute_url())
    press(page, "Make it a fight to avoid")
    press(page, "Write the hint")
    expect(page.get_by_label("Hint to the players")).to_be_focused()
    page.locator("[data-warning=needs_hint]").get_by_role("button", name="One Guard fewer").click()
    expect_band(page, "dangerous")
    saved(page)
    assert Encounter.objects.get().plan().foes == [scout, guard | {"count": 5}]

    page.get_by_role("button", name="One more", exact=True).first.click()
    expect(page.locator("[data-undo-bar]")).to_be_hidden()
