"""The GM's lists: their order and their filters."""

import pytest

from campaign.catalogue_files.columns import CREATURES, ITEMS
from campaign.catalogue_files.scopes import Scope
from campaign.catalogues.services import create_entry, switch
from campaign.creatures.models import Creature
from campaign.items.models import Item
from tests.catalogue_files.kit import example
from tests.catalogue_files.test_importing import load
from tests.conftest import api_as, pages_as
from tests.pages import read, submit

IN_ORDER = ["Élan spirit", "Guard 1", "Guard 2", "Guard 10", "guard dog", "Zombie"]
IN_ORDER += ["גובלין", "ג'ין", "שֵׁד", "שומר 2", "שומר 10", "שור"]


def listed(table, page, language="en", **query):
    answer = pages_as(table.gm, accept_language=language).get(table.page(page), query)
    return [it.text for it in read(answer).one(id="entries").all("strong")]


@pytest.mark.parametrize("language", ["en", "he"])
def test_names_are_sorted_as_people_count(table, language):
    load(Scope(CREATURES, table.gm), example("sort.csv"))
    assert listed(table, "creatures/", language) == IN_ORDER
    assert [it["name"] for it in api_as(table.gm).get(table.api("creatures/")).json()["results"]] == IN_ORDER


def test_items_are_filtered_by_their_fields_and_by_what_they_do(table, samples):
    switch(table.gm, on=[samples.pk])
    load(Scope(ITEMS, table.gm), 'Name,type,Rarity,"a ""b"" \\ $c"\nMud,POTION,Uncommon,-1\nKey,Tool,Rare,1')
    potions = {"field1": "Type", "value1": "Potion", "field2": "Rarity", "value2": "Uncommon"}
    for query, names in (
        (potions, ["Mud", "Orator's wine", "Salamander salve"]),
        (potions | {"does": "tags:fire"}, ["Salamander salve"]),
        ({"field1": 'a "b" \\ $c', "value1": "-1"}, ["Mud"]),
        ({"does": "curse"}, ["Courtier's collar", "Gambler's ring", "Sailor's cuirass"]),
        ({"does": "nothing"}, ["Key", "Mud"]),
        ({"does": "use", "q": "wand"}, ["Wand of sparks"]),
        ({"from": "own", "does": "\0", "field1": "Rarity", "value1": "gone"}, ["Key", "Mud"]),
    ):
        assert listed(table, "items/", **query) == names
    assert listed(table, "items/", "he", field1="סוג", value1="שריון", does="curse") == ["שריון הספן"]
    found = api_as(table.gm).get(table.api("items/"), {"field": "rarity: rare", "does": "armour"}).json()
    assert [it["name_en"] for it in found["results"]] == ["Mirror shield", "Sailor's cuirass"]


def test_creatures_are_filtered_by_tier_and_tag(table, samples):
    switch(table.gm, on=[samples.pk])
    create_entry(Creature, table.gm, name="Lich", tier="epic", tags=["Undead"])
    assert listed(table, "creatures/", tier="epic", tag="Undead") == ["Lich", "The king under the mound"]


@pytest.mark.parametrize(("model", "text"), [(Item, "description"), (Creature, "notes")])
def test_a_bilingual_entry_is_edited_in_the_readers_language_and_changes_in_both(table, model, text):
    texts = {"name": "חבל", "name_en": "Rope", text: "ארוך", f"{text}_en": "Long"}
    entry = create_entry(model, table.gm, **texts, **{"tier": "epic"} if model is Creature else {})
    url = f"{entry.get_absolute_url()}edit/"
    assert read(pages_as(table.gm).get(url)).one("textarea", name=text).text == "Long"
    submit(pages_as(table.gm), url, {text: "Short"}, "name")
    assert model.objects.values(*texts).get(pk=entry.pk) == texts | {text: "Short", f"{text}_en": ""}
