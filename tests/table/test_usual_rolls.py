from campaign.characters import check_names
from campaign.table.services import rolls
from rules import READY_MADE, Dice
from tests.conftest import pages_as
from tests.pages import rating, read


def usual(table):
    page = read(pages_as(table.player).get(table.kariol.get_absolute_url()))
    return {it.text: it.attrs["href"] for it in page.all("a") if it.attrs["href"].endswith("#picked-roll")}


def rolled(table, key, **options):
    call = rolls.call_for(
        table.gm, check=READY_MADE[key], dice=Dice(2, 12), name=check_names.READY_MADE[key], **options
    )
    rolls.roll(table.player, call, table.kariol.pk)


def test_a_sheet_opens_with_no_roll_picked(table):
    response = pages_as(table.player).get(table.kariol.get_absolute_url())
    assert not read(response).all(data_rating=True)
    assert not read(response).all(class_="problems")
    assert "Dodge falling rocks 23" in usual(table)


def test_the_latest_rolls_come_first_once_each_and_open_on_their_dice(table):
    for key in ("resist_fear", "force_door", "resist_fear"):
        rolled(table, key)
    (first, address), (second, _), *_ = usual(table).items()
    assert (first, second) == ("Resist fear 10", "Force a door 10")
    response = pages_as(table.player).get(table.kariol.get_absolute_url() + address.split("#")[0])
    assert (rating(response), read(response).one(data_chance=True).text) == (10, "31.3%")


def test_a_blind_roll_is_not_offered(table):
    before = usual(table)
    rolled(table, "find_trap", blind=True)
    assert usual(table) == before
