"""What a page or an action costs does not follow the size of what a campaign may hold."""

import re
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.adventures.models import Adventure, PreparedCheck, Scene
from campaign.adventures.services import create_check
from campaign.campaigns import history
from campaign.characters.models import Character, Condition
from campaign.characters.services import add_condition
from campaign.table.services import fights, rolls
from rules import READY_MADE, Dice
from tests.conftest import pages_as
from tests.counting import calls

DODGE = {"check": READY_MADE["dodge_spit"], "dice": Dice(3, 12)}


def add_characters(table, count, **fields):
    rows = [Character(campaign=table.campaign, name="Extra", **fields) for _ in range(count)]
    return Character.objects.bulk_create(rows)


def ids_in(html, attribute):
    return [int(it) for it in re.findall(rf'{attribute}="(\d+)"', html)]


@pytest.mark.parametrize(
    ("who", "path"), [("gm", "table/"), ("gm", ""), ("player", "table/"), ("player", "")]
)
def test_ten_times_the_characters_make_no_larger_a_page(table, who, path):
    view, costs = partial(pages_as(getattr(table, who)).get, table.page(path)), []
    for count in (30, 270):
        add_characters(table, count, player=table.player)
        call = rolls.call_for(table.gm, **DODGE)
        costs.append((len(view().content), calls(view)))
        rolls.cancel(table.gm, call)
    (size, work), (larger_size, more_work) = costs
    assert 20_000 < larger_size < 1.05 * size
    assert more_work < 1.5 * work


@pytest.mark.parametrize("path", ["table/", ""])
def test_the_pages_of_the_party_hold_everyone_once(table, path):
    everyone, client = [table.kariol, table.noa, *add_characters(table, 23)], pages_as(table.gm)
    first, second = (client.get(table.page(f"{path}?page={number}")).text for number in (1, 2))
    assert "page=2" in first
    assert ids_in(first + second, "data-character") == [it.pk for it in everyone]


def test_the_table_shows_the_latest_calls_and_a_player_any_that_waits_for_them(table):
    oldest = rolls.call_for(table.gm, **DODGE)
    later = [rolls.call_for(table.gm, **DODGE) for _ in range(10)]
    for call in later:
        rolls.roll(table.gm, call, table.kariol.pk)
    screen = pages_as(table.gm).get(table.page("table/")).text
    assert ids_in(screen, "data-call") == [it.pk for it in reversed(later)]
    assert "Only the latest calls" in screen
    for address in (table.page("table/"), table.kariol.get_absolute_url()):
        assert ids_in(pages_as(table.player).get(address).text, "data-call") == [oldest.pk]


def test_the_table_lists_a_bounded_number_of_scenes_checks_and_conditions(table):
    adventure = Adventure.objects.create(campaign=table.campaign, name="Long")
    Scene.objects.bulk_create(Scene(adventure=adventure, position=n, name="Room") for n in range(1, 511))
    check = PreparedCheck.objects.values().get(pk=create_check(table.gm, **DODGE).pk)
    PreparedCheck.objects.bulk_create(PreparedCheck(**check | {"id": None}) for _ in range(110))
    Condition.objects.bulk_create(Condition(character=table.noa, name="Soaked") for _ in range(30))
    screen = pages_as(table.gm).get(table.page("table/")).text
    assert [screen.count(it) for it in (">Room<", 'name="prepared"', "Soaked")] == [500, 100, 20]


def test_a_hundred_rounds_pass_in_one_step_and_come_back_with_undo(table):
    fight, queries = fights.start(table.gm), []
    for rounds in (101, 102, 300):
        add_condition(table.gm, table.kariol, name=f"For {rounds}", rounds=rounds)
    for reached in (2, 102):
        with CaptureQueriesContext(connection) as made:
            fights.change(table.gm, fight, {"round": reached})
        queries.append(len(made))
    assert queries[1] <= queries[0]
    assert [it.rounds for it in table.kariol.conditions.all()] == [1, 199]
    history.undo(table.gm, history.entries(table.gm).first())
    assert [it.rounds for it in table.kariol.conditions.all()] == [100, 101, 299]


def test_a_line_of_a_roll_that_a_file_made_long_is_cut(table):
    roll, _new = rolls.roll(table.gm, rolls.call_for(table.gm, **DODGE), table.kariol.pk)
    roll.breakdown["lines"]["en"][0] |= dict.fromkeys(("source", "label", "note"), "x" * 100_000)
    roll.save()
    log = pages_as(table.gm).get(table.page("table/rolls/")).text
    assert "x" * 500 in log
    assert "x" * 501 not in log


def test_the_preview_follows_the_page_and_those_who_are_picked_on_it(table):
    last = add_characters(table, 20)[-1]
    address = table.page(f"table/?page=2&characters={table.noa.pk}&characters={last.pk}")
    assert [sheet.id for sheet, _shown in pages_as(table.gm).get(address).context["odds"].rows] == [last.pk]
