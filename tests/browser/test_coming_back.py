"""An evening with a map for all and a letter for one, and what everyone finds two weeks later."""

import re
from datetime import timedelta

import pytest
from django.db.models import DateTimeField, F
from playwright.sync_api import expect

from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.campaigns.content import sections
from campaign.core.models import fields_of
from campaign.journal.models import Page
from rules import READY_MADE, Dice
from tests.browser.steps import connected, press, saved, signed_in, taps
from tests.pictures.files import plain

SECRETS = re.compile("forged|worms' nest|Under the moss|owe the ferryman", re.IGNORECASE)
LETTER = re.compile("Miriam|Come alone")


def two_weeks_pass():
    for model in sections():
        times = [it.name for it in fields_of(model) if isinstance(it, DateTimeField)]
        model._base_manager.update(**{name: F(name) - timedelta(days=14) for name in times})


def drawn(picture):
    expect(picture).to_have_js_property("naturalWidth", 80)


@pytest.mark.slow
def test_the_campaign_remembers_an_evening(real_site, open_page, table):
    adventure = create_adventure(table.gm, name="Under the moss")
    add_scene(table.gm, adventure, name="The gate", read_aloud="Warm mist rises.")
    nest = add_scene(table.gm, adventure, name="The worms' nest", gm_notes="One has [[Miriam's letter]].")
    create_check(table.gm, name="The pit", check=READY_MADE["jump_pit"], dice=Dice(3, 12), scene=nest)

    def arrive():
        pages = [
            signed_in(open_page("en", phone=not it.is_gm), it)
            for it in (table.gm, table.player, table.other_player)
        ]
        for page in pages:
            page.goto(table.page())
        return pages

    gm, kariol, noa = arrive()
    gm.goto(nest.get_absolute_url())
    gm.locator("[data-gallery] input[type=file]").first.set_input_files(
        {"name": "cave.png", "mimeType": "image/png", "buffer": plain("green", (80, 40))}
    )
    drawn(gm.locator("[data-gallery] img"))
    press(gm, "Miriam's letter")
    gm.get_by_label("Text", exact=True).fill("Come alone.")
    press(gm, "Save")
    gm.locator("#page-texts").get_by_label("The GM's notes").fill("It is forged.")
    saved(gm)
    expect(gm.locator("#knowing")).to_contain_text("GM only")

    press(gm, "The Moss Cave")
    press(gm, "Start at the table")
    for phone in (kariol, noa):
        phone.locator("#continue").click()
        expect(phone.locator("#sheet-name")).to_be_visible()
    expect(gm.locator("#scene h2").first).to_have_text("The gate")
    connected(gm, kariol, noa)
    with taps(gm, 1):
        press(gm, "Show to everyone")
    for phone in (kariol, noa):
        expect(phone.locator("#revealed")).to_contain_text("Warm mist rises.")
    press(gm, "Next scene")
    with taps(gm, 1):
        press(gm, "Show the picture")
    for phone in (kariol, noa):
        drawn(phone.locator("#revealed img"))

    press(gm.locator("#scene"), "Miriam's letter")
    with taps(gm, 2):
        gm.locator("#peek").get_by_text("Only to…").click()
        press(gm.locator("#peek"), "Kariol")
    expect(kariol.locator("#revealed")).to_contain_text("Come alone.")
    gm.keyboard.press("Escape")
    expect(gm.locator("#on-show")).to_contain_text("Miriam's letter")
    press(kariol.locator(".shown").first, "Put away")
    drawn(kariol.locator("#revealed img"))

    gm.get_by_role("button", name="The pit").click()
    noa.locator("[data-call]").get_by_label("The total of real dice").fill("30")
    noa.keyboard.press("Enter")
    expect(noa.locator("#turns")).to_contain_text("Failure")
    expect(noa.locator("main")).not_to_contain_text(LETTER)
    note = gm.get_by_placeholder("A note for")
    note.fill("They owe the ferryman.")
    note.press("Enter")
    expect(note).to_have_value("")

    for page in (gm, kariol, noa):
        page.goto("about:blank")
    two_weeks_pass()
    gm, kariol, noa = arrive()

    expect(gm.locator("#left-off h2")).to_have_text("The worms' nest")
    expect(gm.locator("#left-off")).to_contain_text("1 of 2 scenes played")
    for told in ("The gate", "Warm mist", "Miriam's letter.*only to .?Kariol", "Failure: .?Noa", "ferryman"):
        expect(gm.locator("[data-evening]")).to_contain_text(re.compile(told, re.DOTALL))
    expect(gm.locator(".page-row", has_text="Miriam").get_by_title("Kariol")).to_be_visible()
    with taps(gm, 1):
        press(gm, "Continue at the table")
    expect(gm.locator("#scene h2").first).to_have_text("The worms' nest")

    for phone in (noa, kariol):
        expect(phone.locator("[data-evening]")).to_contain_text("Warm mist")
        expect(phone.locator(".shown")).to_have_count(0)
        home = phone.content()
        phone.locator("#continue").click()
        press(phone.locator(".tabs"), "Journal")
        drawn(phone.locator("#pages img"))
        expect(phone.locator("#last-evening")).to_contain_text("Evening 1")
        for page in (home, phone.content()):
            assert not SECRETS.search(page)
            assert bool(LETTER.search(page)) is (phone is kariol)
    kariol.locator("#pages").get_by_role("link", name="Miriam's letter").click()
    expect(kariol.locator("#page")).to_have_text("Come alone.")
    assert noa.goto(Page.objects.get(name="Miriam's letter").get_absolute_url()).status == 404
    noa.go_back()
    noa.locator("#pages").get_by_role("link", name="Picture").click()
    noa.locator("#page img").click()
    drawn(noa.locator("#viewer img"))
