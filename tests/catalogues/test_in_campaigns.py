import pytest

from campaign.campaigns.models import built_in_tags
from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import create_entry
from campaign.characters.services import change_possession, give
from campaign.core.models import update
from campaign.creatures.access import creatures
from campaign.items.access import items
from campaign.items.models import Item
from tests.conftest import api_as, pages_as
from tests.pages import read, text


def has_desert(member):
    return (items(member).filter(name="Sand cloak").exists(), creatures(member).exists()) == (True, True)


def switch(table, *catalogues):
    return pages_as(table.gm).post(table.page("catalogues/"), {"on": [it.pk for it in catalogues]})


def test_a_catalogue_is_offered_only_where_it_is_switched_on(table, desert):
    assert not has_desert(table.gm)
    assert "Desert Magic items: 1 · Creatures: 1" in text(pages_as(table.gm).get(table.page("catalogues/")))
    switch(table, desert)
    assert has_desert(table.gm)
    assert not has_desert(table.outsider)
    switch(table)
    assert not has_desert(table.gm)


def test_a_draft_is_neither_shown_nor_switched_on(table):
    draft = Catalogue.objects.create(name="Unfinished")
    assert "Unfinished" not in text(switch(table, draft))
    assert not draft.campaigns.exists()


def test_a_withdrawn_catalogue_stays_on_sheets_and_comes_back_switched_on(table, desert):
    switch(table, desert)
    give(table.gm, table.kariol, desert.items.get())
    update(desert, {"published": False})
    switch(table)
    assert not has_desert(table.gm)
    assert "Sand cloak" in text(pages_as(table.player).get(table.kariol.get_absolute_url()))
    update(desert, {"published": True})
    assert has_desert(table.gm)


@pytest.mark.parametrize(
    ("language", "name", "appearance"),
    [("en", "Fire-resistance ring (copy)", "A ring"), ("he", "טבעת עמידות לאש (עותק)", "טבעת")],
)
def test_a_gm_copies_a_site_item_to_change_it(table, book_items, language, name, appearance):
    ring = book_items["Fire-resistance ring"]
    response = pages_as(table.gm, accept_language=language).post(table.page(f"items/{ring.pk}/copy/"))
    copy = Item.objects.get(campaign=table.campaign)
    assert response["Location"] == copy.get_absolute_url()
    assert (copy.name, copy.name_en, copy.appearance, copy.effects) == (name, "", appearance, ring.effects)


def test_a_copied_creature_outlives_its_catalogue(table, desert):
    switch(table, desert)
    pages_as(table.gm).post(table.page(f"creatures/{desert.creatures.get().pk}/copy/"))
    desert.delete()
    assert [(it.name, it.tags) for it in creatures(table.gm)] == [("Scorpion (copy)", ["sand", "night"])]


def test_editing_an_item_in_use_says_so_first(table):
    item, gm = create_entry(Item, table.gm, name="Boots"), pages_as(table.gm)
    assert not read(gm.get(f"{item.get_absolute_url()}edit/")).all(data_in_use=True)
    give(table.gm, table.kariol, item)
    assert "Kariol" in read(gm.get(f"{item.get_absolute_url()}edit/")).one(data_in_use=True).text


def test_the_api_switches_catalogues_and_copies_entries(table, desert):
    gm, draft = api_as(table.gm), Catalogue.objects.create(name="Unfinished")
    assert gm.patch(table.api("catalogues/"), {"switched_on": [draft.pk]}).status_code == 400
    answer = gm.patch(table.api("catalogues/"), {"switched_on": [desert.pk]}).json()
    assert ([it["name"] for it in answer["published"]], answer["switched_on"]) == (["Desert"], [desert.pk])
    made = gm.post(table.api(f"items/{desert.items.get().pk}/copy/")).json()
    assert table.campaign.items.get(pk=made["id"]).name == "Sand cloak (copy)"


def cloak(**owner):
    item = Item(name="Cloak", **owner)
    item.write({"effects": [{"value": 2, "tags": ["cold"]}, {"value": -1, "tags": ["doom"], "hidden": True}]})
    return item


def added_tags(table):
    return api_as(table.player).get(table.api()).json()["tags"][len(built_in_tags()) :]


def test_switching_on_brings_the_words_that_players_may_know(table, desert):
    cloak(catalogue=desert)
    pages_as(table.gm).post(table.page("catalogues/"), {"add": desert.pk})
    assert has_desert(table.gm)
    assert added_tags(table) == ["cold"]


def test_a_held_items_words_can_be_called_and_reach_the_lists_once_they_are_known(table):
    held = give(table.gm, table.kariol, cloak(), identified=False)
    check = {"kind": "save", "attributes": ["fitness"], "tags": ["cold", "doom"]}
    assert (
        api_as(table.gm).post(table.api("roll-calls/"), {"check": check, "dice": "3d10"}).status_code == 201
    )
    assert added_tags(table) == []
    change_possession(table.gm, held, {"identified": True})
    assert added_tags(table) == ["cold"]


def test_a_stale_form_switches_nothing_off(table, desert):
    gm, sea = pages_as(table.gm), Catalogue.objects.create(name="Sea", published=True)
    seen = read(gm.get(table.page("catalogues/"))).one("input", name="seen").attrs["value"]
    switch(table, desert)
    gm.post(table.page("catalogues/"), {"on": [sea.pk], "seen": seen})
    assert set(table.campaign.catalogues.all()) == {desert, sea}
