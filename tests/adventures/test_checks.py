from fractions import Fraction

import pytest

from campaign.adventures.services import add_scene
from campaign.characters.services import change_character
from rules import Dice, dice_for
from tests import pages
from tests.conftest import api_as, pages_as

SPIT = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics", "tags": ["acid"]}


def prepare(table, dice):
    return api_as(table.gm).post(table.api("checks/"), {"check": SPIT, "dice": dice}).data


def test_a_check_gives_each_chance_and_the_exact_chance_of_all_and_of_any(table):
    check = prepare(table, "3d12")
    kariol, noa = Fraction(319, 432), Fraction(120, 1728)
    assert [(it["rating"], it["chance"]) for it in check["characters"]] == [(23, str(kariol)), (10, str(noa))]
    assert check["all_succeed"] == str(kariol * noa)
    assert check["any_succeeds"] == str(kariol + noa - kariol * noa)
    assert len(check["characters"][0]["ladder"]) == 9


def test_whoever_is_away_is_left_out_of_the_partys_chance(table):
    change_character(table.gm, table.noa, {"present": False})
    assert prepare(table, "3d12")["all_succeed"] == "319/432"


@pytest.mark.parametrize(("dice", "code"), [("5d12", "long_odds"), ("11d2", "cannot_succeed")])
def test_a_hopeless_check_names_whom_it_concerns(table, dice, code):
    [warning] = prepare(table, dice)["warnings"]
    assert warning["code"] == code
    assert "(Noa)" in warning["message"]


def test_a_wanted_chance_suggests_the_nearest_dice(table):
    address = table.api(f"checks/{prepare(table, '3d12')['id']}/dice/")
    answer = api_as(table.gm).post(address, {"character": table.kariol.pk, "percent": 60}).data
    assert (answer["dice"], answer["percent"]) == ("4d10", 59.95)
    assert dice_for(60, 50) == Dice(9, 12)


def test_the_page_saves_a_ready_made_check_under_its_name_and_opens_it_again(table, adventure):
    scene, client = add_scene(table.gm, adventure), pages_as(table.gm)
    typed = {"preset": "find_trap", "dice": "2ק12", "situational": "2-", "luck": "on"}
    pages.submit(client, scene.get_absolute_url() + "checks/new/", typed, having="dice")
    check = scene.checks.get()
    saved = (check.name, check.roll_check, check.dice)
    assert (check.name, check.attributes, check.situational, check.luck) == (
        "Find a trap on a lock",
        ["dexterity", "wisdom"],
        -2,
        True,
    )
    pages.submit(client, check.get_absolute_url(), {}, having="dice")
    check.refresh_from_db()
    assert (check.name, check.roll_check, check.dice) == saved


def test_mistyped_dice_save_no_check(table):
    answer = pages.submit(
        pages_as(table.gm), table.page("adventures/checks/new/"), {"dice": "3ק"}, having="dice"
    )
    assert "how many sides" in pages.problems(answer)
    assert not table.campaign.prepared_checks.exists()
