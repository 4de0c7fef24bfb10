"""A campaign file may bring descriptions of any length. They are kept whole, and swell nothing."""

import pytest

from campaign.adventures.services import add_scene, create_adventure
from campaign.characters.models import Character, Possession
from campaign.characters.services import change_possession
from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests.conftest import api_as, pages_as
from tests.counting import peak_memory

LONG = "x" * 2_000_000 + "the end"


@pytest.fixture
def tome(table):
    item = Item.objects.create(campaign=table.campaign, name="Tome", description=LONG, charges=50)
    Possession.objects.bulk_create(Possession(character=table.kariol, item=item, spent=n) for n in range(50))
    return item


def every_page(client, address):
    while address:
        answer = client.get(address)
        assert len(answer.content) < 11_000_000
        yield answer.json()["results"]
        address = answer.json()["next"]


def test_a_page_neither_shows_nor_loads_a_description_for_each_holder(table, tome):
    scene = add_scene(table.gm, create_adventure(table.gm), treasure=[tome] * 50)
    for held in table.kariol.inventory.all()[:5]:
        change_possession(table.gm, held, {"equipped": False})
    client, adventure = pages_as(table.gm), scene.adventure.get_absolute_url()
    for address in (
        *(table.page(it) for it in ("", "table/", "changes/")),
        *(table.kariol.get_absolute_url(), scene.get_absolute_url(), adventure, f"{adventure}print/"),
    ):
        answer = client.get(address)
        assert (answer.status_code, len(answer.content) < 300_000) == (200, True), address
        assert peak_memory(lambda: client.get(address)) < 5_000_000, address  # noqa: B023


def test_the_sheet_links_to_the_whole_text_unless_the_item_is_unidentified(table, tome):
    client, sheet = pages_as(table.player), table.kariol.get_absolute_url()
    whole = f"{sheet}inventory/{table.kariol.inventory.first().pk}/description/"
    assert whole in client.get(sheet).text
    assert LONG in client.get(whole).text
    table.kariol.inventory.update(identified=False)
    assert whole not in client.get(sheet).text
    assert "xxxxxxxxxx" not in client.get(whole).text + client.get(sheet).text


def test_the_api_cuts_it_inside_a_sheet_and_gives_it_whole_in_the_inventory(table, tome):
    client, sheet = api_as(table.player), table.api(f"characters/{table.kariol.pk}/")
    held = client.get(sheet).json()["inventory"][0]
    assert (held["description"], held["description_cut"]) == (LONG[:20_000], True)
    first = next(every_page(client, f"{sheet}inventory/"))
    assert [(it["description"], it["description_cut"]) for it in first] == [(LONG, False)] * 4


def test_the_length_of_a_page_tells_a_player_nothing_of_an_unidentified_item(table, tome):
    table.kariol.inventory.update(identified=False)
    pages = every_page(api_as(table.player), table.api(f"characters/{table.kariol.pk}/inventory/"))
    assert [len(page) for page in pages] == [50]


@pytest.mark.parametrize(
    ("model", "path", "key"), [(Item, "items", "description"), (Creature, "creatures", "notes")]
)
def test_a_list_of_long_entries_comes_whole_in_smaller_pages(table, model, path, key):
    tier = {"tier": "routine"} if model is Creature else {}
    for number in range(6):
        model.objects.create(campaign=table.campaign, name=f"Tome {number}", **{key: LONG}, **tier)
    pages = list(every_page(api_as(table.gm), table.api(f"{path}/?q=tome")))
    assert [[it[key] == LONG for it in page] for page in pages] == [[True] * 4, [True] * 2]


def test_a_list_of_laden_sheets_comes_in_smaller_pages(table, tome):
    holders = Character.objects.bulk_create(
        Character(campaign=table.campaign, name="Mule") for _ in range(12)
    )
    Possession.objects.bulk_create(Possession(character=it, item=tome) for it in holders for _ in range(50))
    pages = list(every_page(api_as(table.gm), table.api("characters/")))
    assert [len(page) for page in pages] == [4, 4, 4, 2]
