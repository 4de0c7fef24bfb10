import pytest

import rules
from campaign.characters.services import add_condition, give
from tests.conftest import pages_as
from tests.pages import HTMX, form_values, problems, rating, read, text

CHARM, NECKLACE = "Rabbit's-foot charm", "Silvered necklace"


def roll(table, member=None, **picked):
    client, url = pages_as(member or table.player), table.kariol.get_absolute_url()
    return client.get(
        f"{url}rating/", form_values(client.get(url, {"preset": "dodge_spit"}), "kind") | picked, headers=HTMX
    )


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([], 23),
        ([CHARM], 24),
        ([CHARM, "Acid-resistance ring"], 26),
        ([CHARM, NECKLACE], 25),
        ([CHARM, NECKLACE, "Athletics ring"], 27),
        (["Fire-resistance ring"], 23),
    ],
)
def test_kariol_dodges_acid_as_in_the_book(table, book_items, items, expected):
    for name in items:
        give(table.gm, table.kariol, book_items[name])
    assert rating(roll(table, preset="dodge_spit")) == expected


def test_a_beaten_bonus_stays_in_the_breakdown_and_keeps_its_armour(table, book_items):
    for name in (CHARM, NECKLACE):
        give(table.gm, table.kariol, book_items[name])
    assert f"{CHARM} · beaten by {NECKLACE}" in read(roll(table)).one(class_="line beaten").text
    assert rating(roll(table, kind="attribute_check")) == 18
    assert "Armour bonus +1" in text(pages_as(table.player).get(table.kariol.get_absolute_url()))


def test_the_whole_ladder_stands_beside_the_chance(table):
    page = read(roll(table, dice="3ק12"))
    assert page.one(data_chance=True).text == "73.8%"
    rungs = [it.attrs["value"] for it in page.all(data_set="dice")]
    assert rungs == ["1d20", "2d10", "2d12", "3d10", "3d12", "4d10", "4d12", "5d10", "5d12"]


def test_every_ready_made_check_gives_a_rating(table):
    client, url = pages_as(table.player), f"{table.kariol.get_absolute_url()}rating/"
    ratings = {key: rating(client.get(url, {"preset": key}, headers=HTMX)) for key in rules.READY_MADE}
    assert (ratings["find_trap"], ratings["jump_pit"], ratings["resist_fear"]) == (14, 23, 10)


@pytest.mark.parametrize(("kind", "expected"), [("skill_check", 13), ("save", 17), ("attribute_check", 17)])
def test_only_a_skill_check_is_crude(table, kind, expected):
    table.campaign.characters.update(skills={})
    assert rating(roll(table, kind=kind)) == expected


def test_the_answer_never_replaces_the_field_being_typed_in(table):
    response = roll(table, situational="4-")
    assert rating(response) == 19
    assert not read(response).all(name="situational")


def test_exhaustion_and_shock_add_up_and_a_second_shock_does_not(table):
    gm, url = pages_as(table.gm), table.kariol.get_absolute_url()
    gm.post(f"{url}state/", {"exhaustion": "light"})
    for language in ("he", "en"):
        gm.post(f"{url}conditions/", {"condition": "partial_shock"}, headers={"Accept-Language": language})
    assert rating(roll(table)) == 18
    gm.post(f"{url}conditions/{table.kariol.conditions.get().pk}/clear/")
    assert rating(roll(table)) == 22


def test_a_player_sees_the_known_rating_until_the_gm_reveals(table):
    gm, url = pages_as(table.gm), table.kariol.get_absolute_url()
    gm.post(f"{url}conditions/new/", {"name": "Hex", "hidden": "on", "effects-0-value": "3-"})
    assert (rating(roll(table)), rating(roll(table, table.gm))) == (23, 20)
    assert "the player sees 23" in text(roll(table, table.gm))
    gm.post(f"{url}conditions/{table.kariol.conditions.get().pk}/hidden/", {"hidden": "no"})
    assert rating(roll(table)) == 20


def test_a_new_curse_adds_to_a_hidden_one_without_giving_it_away(table):
    add_condition(table.gm, table.kariol, name="Curse", hidden=True)
    pages_as(table.gm).post(f"{table.kariol.get_absolute_url()}conditions/", {"condition": "curse"})
    assert (rating(roll(table)), rating(roll(table, table.gm))) == (21, 19)
    assert table.kariol.conditions.get(hidden=False).name == "Curse"


def test_only_the_gm_is_warned_of_a_hopeless_roll(table):
    assert "cannot succeed" in text(roll(table, table.gm, situational="-30"))
    assert "cannot succeed" not in text(roll(table, situational="-30"))


@pytest.mark.parametrize(
    ("picked", "message"),
    [
        ({"dice": "3d0"}, "Dice : “3d0” has the wrong number of sides"),
        ({"situational": "100"}, "Situational modifier : 100 is out of range"),
        ({"skill": "athletcs"}, "Did you mean “Athletics”"),
        ({"attribute": "height"}, "Attribute : “height”"),
        ({"kind": "skill_check", "skill": ""}, "must name its skill"),
    ],
)
def test_a_wrong_roll_gives_its_cause_and_no_rating(table, picked, message):
    response = roll(table, **picked)
    assert message in problems(response)
    assert not read(response).all(data_rating=True)
