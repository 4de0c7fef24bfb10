"""A player gets the rating that the character knows, and the GM the true one."""

import pytest

from tests.api.calls import SPIT, id_of, make, ok


@pytest.fixture
def ratings(gm, player, sheet):
    """The true rating, then the known one."""
    return lambda: [ok(it.post(f"{sheet}rating/", {"check": SPIT}))["rating"] for it in (gm, player)]


@pytest.fixture
def seen(player, sheet):
    """All that the player can read about Kariol."""

    def read():
        answers = [player.get(f"{sheet}{rows}") for rows in ("", "inventory/", "conditions/")]
        return str(
            [ok(it) for it in (*answers, player.post(f"{sheet}rating/", {"check": SPIT, "total": 24}))]
        )

    return read


@pytest.fixture
def ring(gm, table):
    effects = [{"value": 2}, {"value": -5, "hidden": True}]
    about = {"name": "Ring of Woe", "description": "Woe to all", "appearance": "a copper ring"}
    return id_of(make(gm, table.api("items/"), **about, armour=1, effects=effects))


def test_an_unidentified_item_shows_only_how_it_looks(gm, player, sheet, ring, ratings, seen):
    make(gm, f"{sheet}inventory/", item=ring, identified=False)
    assert ratings() == [20, 23]
    assert [ok(it.get(sheet))["armour"] for it in (gm, player)] == [1, 0]
    assert "a copper ring" in seen()
    assert "Woe" not in seen()


def test_a_curse_stays_hidden_after_identifying_until_it_is_revealed(gm, sheet, ring, ratings, seen):
    held = make(gm, f"{sheet}inventory/", item=ring)
    assert ratings() == [20, 25]
    assert "-5" not in seen()
    ok(gm.patch(held, {"revealed": True}))
    assert ratings() == [20, 20]


def test_a_hidden_bonus_beats_no_known_one(gm, table, sheet, book_items, ratings, seen):
    make(gm, f"{sheet}inventory/", item=book_items["Silvered necklace"].pk)
    before = seen()
    hidden = make(gm, f"{sheet}conditions/", name="Blessing", hidden=True, effects=[{"value": 4}])
    assert (ratings(), seen()) == ([27, 25], before)
    ok(gm.patch(hidden, {"hidden": False}))
    assert ratings() == [27, 27]


def test_a_hidden_condition_is_not_at_its_address(gm, player, sheet):
    hidden = make(gm, f"{sheet}conditions/", name="Curse", hidden=True)
    assert {
        it.status_code for it in (player.get(hidden), player.patch(hidden, {}), player.delete(hidden))
    } == {404}


def test_a_player_takes_an_item_off_but_neither_gives_nor_identifies(gm, player, sheet, ring, ratings):
    held = make(gm, f"{sheet}inventory/", item=ring, identified=False)
    tries = [player.patch(held, it) for it in ({"identified": True}, {"revealed": False}, {"item": ring})]
    tries += [player.post(f"{sheet}inventory/", {"item": ring}), player.delete(held)]
    assert {it.status_code for it in tries} == {403}
    ok(player.patch(held, {"equipped": False}))
    assert ratings() == [23, 23]


def test_the_ids_of_conditions_do_not_count_the_hidden_ones(gm, player, sheet):
    for name, hidden in (("Limp", False), ("Cough", False), ("Hex", True), ("Fever", False)):
        make(gm, f"{sheet}conditions/", name=name, hidden=hidden)
    known = ok(player.get(f"{sheet}conditions/"))["results"]
    assert [row["name"] for row in known] == ["Limp", "Cough", "Fever"]
    limp, cough, fever = (row["id"] for row in known)
    assert min(cough - limp, fever - cough) > 100
    assert fever < 2**53  # or JavaScript would round it
