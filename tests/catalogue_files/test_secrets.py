"""A re-import reveals a secret only where its file says so, and then the plan warns."""

import json

import pytest

from campaign.campaigns.models import built_in_tags
from campaign.catalogue_files.columns import CREATURES, ITEMS
from campaign.catalogue_files.scopes import Scope
from campaign.characters.services import give
from tests.catalogue_files.kit import example
from tests.catalogue_files.test_importing import load
from tests.conftest import api_as, pages_as
from tests.pages import read

TOP = "Name,Bonus,Applies to,Curse\n"


@pytest.fixture
def scope(table):
    scope = Scope(ITEMS, table.gm)
    load(scope, example("cursed.csv"))
    give(table.gm, table.kariol, table.campaign.items.get())
    return scope


def test_the_same_item_with_no_curse_column_changes_nothing(scope):
    plan = load(scope, example("cursed-again.csv"))
    assert (plan.size, plan.unchanged, plan.warnings) == (0, 1, [])


@pytest.mark.parametrize(
    "content",
    [
        TOP + "Grey ring,-3,saves,\nGrey ring,2,all rolls,",
        "Name,Bonus,Applies to\nGrey ring,3,all rolls\nGrey ring,-4,saves",
        "Name,Bonus,Applies to\nGrey ring,2,all rolls\nGrey ring,-1,luck: doom",
        '[{"name": "Grey ring", "effects": [{"value": 2}, {"value": -3, "rolls": ["save"]}]}]',
    ],
)
def test_a_curse_that_is_moved_or_rewritten_stays_hidden(table, scope, content):
    assert "Curses stay hidden" in load(scope, content).notes[0]
    assert {(it.value > 0, it.hidden) for it in table.campaign.items.get().effects} == {
        (True, False),
        (False, True),
    }
    assert api_as(table.player).get(table.api()).json()["tags"] == built_in_tags()


def test_a_file_that_reveals_is_warned_of(table, scope):
    load(scope, "Name,Price,For players: Type\nGrey ring,5,Ring")
    assert not load(scope, "Name,Price,Type\nGrey ring,5,Ring").size
    pasted = TOP.replace("\n", ",For players: Price\n") + "Grey ring,-3,saves,no,5"
    page = pages_as(table.gm).post(table.page("items/import/"), {"pasted": pasted})
    assert [it.text for it in read(page).all(data_reveals=True)] == [
        "This reveals a curse to whoever holds the item: Grey ring.",
        "This shows players a field that only GMs saw: Grey ring.",
    ]
    load(scope, pasted)
    assert not table.campaign.items.get().cursed


def test_a_checks_hidden_condition_stays_hidden(table):
    def rat(**said):
        check = {
            "kind": "save",
            "attributes": ["luck"],
            "dice": "3d10",
            "condition": {"name": "Fever"} | said,
        }
        return load(Scope(CREATURES, table.gm), json.dumps([{"name": "Rat", "tier": 3, "checks": [check]}]))

    rat(hidden=True)
    assert not rat().size
    assert "given openly" in rat(hidden=False).warnings[0]
