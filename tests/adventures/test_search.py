import pytest

from campaign.adventures.services import add_scene
from campaign.catalogues.services import create_entry
from campaign.characters.services import give
from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests import pages
from tests.conftest import api_as, pages_as


def found(table, member, typed):
    results = api_as(member).get(table.api("search/"), {"q": typed}).data["results"]
    return [(it["kind"], it["name"]) for it in results]


@pytest.mark.parametrize("typed", ["מלך", "מלכ", "מֶלֶךְ", "השה״ם", "\u200fמלך  השהם"])
def test_search_ignores_niqqud_final_letters_and_quote_marks(table, adventure, typed):
    create_entry(Creature, table.gm, name='מלך השה"ם', tier="epic")
    add_scene(table.gm, adventure, name="הכס", read_aloud="כאן יושב מֶלֶךְ השה''ם")
    assert found(table, table.gm, typed) == [("scene", "הכס"), ("creature", 'מלך השה"ם')]


def test_a_player_finds_their_own_character_and_items_as_they_know_them(table, adventure):
    add_scene(table.gm, adventure, name="Noa's doom")
    ring = create_entry(Item, table.gm, name="Ring of doom", appearance="A copper ring")
    give(table.gm, table.kariol, ring, identified=False)
    assert found(table, table.player, "KARI") == [("character", "Kariol")]
    assert found(table, table.player, "ring") == [("item", "A copper ring")]
    assert found(table, table.player, "doom") == found(table, table.player, "noa") == []


def test_a_printed_sheet_holds_no_secret_even_when_the_gm_prints_it(table):
    ring = create_entry(
        Item, table.gm, name="Ring of doom", appearance="A copper ring", effects=[{"value": -9}]
    )
    give(table.gm, table.kariol, ring, identified=False)
    text = pages.text(pages_as(table.gm).get(table.kariol.get_absolute_url() + "print/"))
    assert "Dodge acid spit 23" in text
    assert "A copper ring" in text
    assert "doom" not in text
