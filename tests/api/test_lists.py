"""Filters and paging."""

import pytest

from campaign.catalogues.services import create_entry
from campaign.characters.services import change_character, give
from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests.api.calls import id_of, make, ok, problems
from tests.api.documented import OPERATIONS, address
from tests.conftest import api_as
from tests.guards.world import plant


def names(client, listed, **query):
    return [row["name"] for row in ok(client.get(listed, query))["results"]]


def test_pages_follow_one_another_and_keep_the_filters(gm, table):
    for place in range(5):
        create_entry(Creature, table.gm, name=f"Rat {place}", tier="rabble")
        create_entry(Creature, table.gm, name=f"Troll {place}", tier="deadly")
    pages = [ok(gm.get(table.api("creatures/"), {"tier": "קטלני", "page_size": 2}))]
    while pages[-1]["next"]:
        pages.append(ok(gm.get(pages[-1]["next"])))
    assert [[row["name"][-1] for row in page["results"]] for page in pages] == [["0", "1"], ["2", "3"], ["4"]]
    assert {page["count"] for page in pages} == {5}
    assert gm.get(table.api("creatures/"), {"page": 2}).status_code == 404


@pytest.mark.parametrize(
    "query",
    [
        {"page": "first"},
        {"page": 0},
        {"page": 10**30},
        {"page_size": 501},
        {"tier": "dedly"},
        {"ranged": "maybe"},
    ],
)
def test_a_bad_filter_is_named(gm, table, query):
    assert list(problems(gm.get(table.api("creatures/"), query))) == list(query)


def test_an_empty_filter_is_no_filter(gm, table):
    assert names(gm, table.api("characters/"), present="", page="") == ["Kariol", "Noa"]


def test_characters(gm, player, table):
    change_character(table.gm, table.noa, {"present": False})
    ring, listed = create_entry(Item, table.gm, name="Ring"), table.api("characters/")
    for _ in range(2):
        give(table.gm, table.kariol, ring, identified=False)
    assert names(gm, listed, present="no") == names(gm, listed, player="OTHER") == ["Noa"]
    assert names(gm, listed, q="kari") == names(gm, listed, item=ring.pk) == ["Kariol"]
    assert names(gm, listed, retired=True) == []
    # Or a player could tell what an unidentified item is.
    assert list(problems(player.get(listed, {"item": ring.pk}))) == ["item"]


def test_catalogues(gm, table, book_items):
    create_entry(Creature, table.gm, name="Cave bear", tier="deadly", tags=["Caves"])
    create_entry(Creature, table.gm, name="Archer", tier="routine", ranged=True, tags=["Cave"])
    create_entry(Item, table.gm, name="Ring")
    listed = table.api("creatures/")
    assert names(gm, listed, tag="CAVE") == names(gm, listed, ranged="כן") == ["Archer"]
    assert names(gm, table.api("items/"), site=False) == ["Ring"]
    assert set(names(gm, table.api("items/"), site=True)) == {item.name for item in book_items.values()}


def test_plans(gm, table):
    rat, ring = (
        create_entry(Creature, table.gm, name="Rat", tier="rabble"),
        create_entry(Item, table.gm, name="Ring"),
    )
    encounters, rats = table.api("encounters/"), {"members": [{"creature": rat.pk}] * 2}
    nest = id_of(make(gm, encounters, name="Nest", foes=rats))
    make(gm, encounters, name="Gate", role="finale")
    moss = make(gm, table.api("adventures/"), name="Moss")
    make(gm, table.api("adventures/"), name="Old", archived=True)
    make(gm, f"{moss}scenes/", name="Pool", encounter=nest)
    make(gm, f"{moss}scenes/", name="Hoard", treasure=[ring.pk])
    assert names(gm, encounters, creature=rat.pk) == names(gm, encounters, adventure=id_of(moss)) == ["Nest"]
    assert names(gm, encounters, role="finale") == ["Gate"]
    assert names(gm, table.api("adventures/"), archived=False) == ["Moss"]
    assert names(gm, f"{moss}scenes/", item=ring.pk) == ["Hoard"]
    assert names(gm, f"{moss}scenes/", encounter=nest) == ["Pool"]


@pytest.mark.django_db
def test_the_log_since_a_roll():
    world = plant()
    gm, log = api_as(world.members["GM"]), address(OPERATIONS["campaigns_rolls_list"].path, world.ids)
    newest, oldest = (row["id"] for row in ok(gm.get(log))["results"])
    assert [row["id"] for row in ok(gm.get(log, {"after": oldest}))["results"]] == [newest]
