"""Odds are checks × characters, so each answer holds a bounded number of them."""

import pytest

from campaign.adventures import odds
from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.api import filters
from campaign.characters.models import Character
from campaign.table.services.rolls import call_for
from rules import READY_MADE, Dice
from tests.conftest import api_as, pages_as
from tests.counting import calls

DODGE = {"check": READY_MADE["dodge_spit"], "dice": Dice(3, 12)}


@pytest.fixture
def scene(table):
    """With ten checks, for a party of twenty."""
    Character.objects.bulk_create(Character(campaign=table.campaign, name="Extra") for _ in range(18))
    scene = add_scene(table.gm, create_adventure(table.gm))
    for _ in range(10):
        create_check(table.gm, scene=scene, **DODGE)
    return scene


@pytest.mark.parametrize("path", ["checks/", "roll-calls/"])
def test_a_larger_party_makes_shorter_pages_that_still_hold_every_row(table, scene, monkeypatch, path):
    for _ in range(10):
        call_for(table.gm, **DODGE)
    client = api_as(table.gm)
    whole = client.get(table.api(path)).json()["results"]
    monkeypatch.setattr(filters, "PAGE_BYTES", 80 * filters.INNER_ROW_BYTES)
    pages = [client.get(table.api(f"{path}?page={number}")).json() for number in (1, 2, 3)]
    assert [(len(it["results"]), bool(it["next"])) for it in pages] == [(4, True), (4, True), (2, False)]
    assert [row for page in pages for row in page["results"]] == whole


def test_a_characters_odds_in_a_check_cost_little_more_than_their_rating(table, scene):
    client = api_as(table.gm)
    client.get(table.api("checks/"))
    few, many = (calls(lambda: client.get(table.api(f"checks/?page_size={size}"))) for size in (1, 10))  # noqa: B023
    assert (many - few) / (9 * 20) < 250


def test_a_page_gives_the_odds_that_fit_and_says_where_the_rest_are(table, scene, monkeypatch):
    monkeypatch.setattr(odds, "MOST_ROWS", 60)
    html = pages_as(table.gm).get(scene.get_absolute_url()).text
    assert (html.count('class="odds"'), html.count("Too many checks")) == (3, 7)
    printed = pages_as(table.gm).get(f"{scene.adventure.get_absolute_url()}print/").text
    assert (printed.count("data-ratings"), printed.count("printed-check")) == (3, 10)
