from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection

from campaign.campaigns.services import change_campaign
from campaign.characters.services import add_condition, change_character, delete_character, give, take
from campaign.core.text import plain
from campaign.table.models import Roll
from rules import Dice
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, read, text
from tests.table.calls import SAVE, call, log, roll


def test_a_call_shows_each_player_their_own_rating(table):
    call(table)
    for member, character, rating in (
        (table.player, table.kariol, "23"),
        (table.other_player, table.noa, "10"),
    ):
        card = read(pages_as(member).get(character.get_absolute_url())).one(data_call=True)
        assert card.one(data_rating=True).text == rating


def test_a_call_for_everyone_passes_over_the_absent_and_the_collapsed(table):
    change_character(table.gm, table.noa, {"collapsed": True})
    made = api_as(table.gm).get(table.api(f"roll-calls/{call(table)}/")).json()
    assert made["characters"] == [table.kariol.pk]
    change_character(table.gm, table.kariol, {"present": False})
    refused = api_as(table.gm).post(table.api("roll-calls/"), {"check": SAVE, "dice": "3d12"})
    assert refused.json() == {"characters": ["There is nobody to roll."]}


def test_a_result_says_what_decided_it(table):
    made = roll(table, table.player, call(table), table.kariol, total=19).json()
    assert (made["total"], made["rating"], made["chance"], made["success"]) == (19, 23, "319/432", True)
    assert plain(made["reason"]) == "19 against 23: Athletics made the difference"


def test_the_server_rolls_the_dice_that_were_called(table):
    made = roll(table, table.player, call(table), table.kariol).json()
    assert len(made["faces"]) == 3
    assert made["total"] == sum(made["faces"])
    assert made["success"] is (made["total"] <= 23)


def test_thrown_dice_show_every_face_about_as_often():
    faces = Counter(face for seed in range(600) for face in Dice(2, 6).throw(Random(seed)))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert min(faces.values()) > 150


@pytest.mark.parametrize("total", [2, 37, -1, "many"])
def test_real_dice_cannot_give_an_impossible_total(table, total):
    refused = roll(table, table.player, call(table), table.kariol, total=total)
    assert (refused.status_code, list(refused.json())) == (400, ["total"])
    assert not Roll.objects.exists()


def test_a_call_can_switch_luck_and_the_crude_penalty(table):
    change_character(table.gm, table.noa, {"luck_modifier": 2})
    ratings = [
        roll(table, table.gm, call(table, check=SAVE | switches), table.noa).json()["rating"]
        for switches in ({"luck": True}, {"luck": False}, {"luck": False, "crude": True, "situational": -1})
    ]
    assert ratings == [12, 10, 5]


def test_a_repeat_makes_no_second_roll(table):
    called = call(table)
    first, again = (roll(table, table.player, called, table.kariol, total=total) for total in (30, 5))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()


@pytest.mark.parametrize("alone", [False, True])
def test_twelve_racing_taps_make_one_roll(transactional_db, table, alone):
    own = f"table/characters/{table.kariol.pk}/roll/"
    url = table.page(own if alone else f"table/roll-calls/{call(table)}/roll/")
    clients = [pages_as(table.player) for _tap in range(12)]

    def tap(client):
        try:
            return client.post(url, {"character": table.kariol.pk, "after": 0}, headers=HTMX).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as taps:
        assert set(taps.map(tap, clients)) == {204}
    assert Roll.objects.count() == 1


def test_a_player_rolls_alone_as_often_as_they_like(table):
    client = pages_as(table.player)
    for _roll in range(2):
        after = read(client.get(table.kariol.get_absolute_url())).one(name="after").attrs["value"]
        client.post(table.page(f"table/characters/{table.kariol.pk}/roll/"), {"after": after, "total": 12})
    assert [it["total"] for it in log(table, table.gm)] == [12, 12]


def test_a_player_cannot_roll_for_another_or_unasked(table):
    for_noa = call(table, table.noa)
    assert roll(table, table.player, for_noa, table.kariol).status_code == 404
    assert roll(table, table.player, call(table), table.noa).status_code == 404
    assert roll(table, table.gm, for_noa, table.kariol).status_code == 400
    assert not Roll.objects.exists()


def test_a_cancelled_call_takes_no_roll_and_stands_in_the_log(table):
    called = call(table, name="The pit")
    assert api_as(table.player).delete(table.api(f"roll-calls/{called}/")).status_code == 403
    assert api_as(table.gm).delete(table.api(f"roll-calls/{called}/")).status_code == 204
    assert roll(table, table.player, called, table.kariol).status_code == 400
    assert "The pit Call cancelled" in text(pages_as(table.player).get(table.page("table/rolls/")))


def test_another_try_keeps_the_first_in_the_log(table):
    called = call(table, table.kariol)
    first = roll(table, table.player, called, table.kariol, total=30).json()
    assert api_as(table.player).post(table.api(f"rolls/{first['id']}/retry/")).status_code == 404
    api_as(table.gm).post(table.api(f"rolls/{first['id']}/retry/"))
    roll(table, table.player, called, table.kariol, total=10)
    tries = [(it["attempt"], it["retried"], it["success"]) for it in log(table, table.other_player)]
    assert tries == [(2, False, True), (1, True, False)]


def test_a_call_is_open_for_a_player_only_while_it_waits_for_them(table):
    roll(table, table.player, call(table), table.kariol)
    counts = [
        api_as(member).get(table.api("roll-calls/?open=true")).json()["count"]
        for member in (table.gm, table.player, table.other_player)
    ]
    assert counts == [1, 0, 1]


def test_the_log_keeps_a_roll_as_it_was(table, book_items):
    charm = give(table.gm, table.kariol, book_items["Rabbit's-foot charm"])
    made = roll(table, table.gm, call(table), table.kariol, total=24).json()
    assert (made["rating"], made["success"]) == (24, True)
    take(table.gm, charm)
    change_character(table.gm, table.kariol, {"name": "Another", "dexterity": 3})
    assert log(table, table.gm) == [made]
    delete_character(table.gm, table.kariol)
    assert log(table, table.gm) == [made | {"character": None}]
    in_hebrew = api_as(table.gm, **{"Accept-Language": "he"}).get(table.api("rolls/")).json()["results"]
    assert "קמע רגל ארנבת" in in_hebrew[0]["reason"]


def test_the_log_is_paged_and_filtered(table):
    for place in range(26):
        called = call(table)
        roll(table, table.gm, called, table.kariol, total=20)
        roll(table, table.gm, called, table.noa, total=20 if place else 5)

    def shown(query):
        return len(read(pages_as(table.gm).get(table.page(f"table/rolls/{query}"))).all(data_roll=True))

    assert [shown(query) for query in ("", "?page=2", "?verdict=failure")] == [50, 2, 25]
    assert shown(f"?verdict=success&character={table.noa.pk}") == 1
    assert len(log(table, table.gm, f"?success=true&character={table.noa.pk}")) == 1
    assert api_as(table.gm).get(table.api("rolls/?success=perhaps")).status_code == 400


def test_other_players_see_who_rolled_and_the_verdict_alone(table):
    roll(table, table.player, call(table, name="The pit"), table.kariol, total=19)
    [seen] = log(table, table.other_player)
    assert (seen["character_name"], seen["success"]) == ("Kariol", True)
    assert not any(seen[name] for name in ("total", "rating", "chance", "lines", "faces", "dice", "reason"))


def test_a_blind_roll_shows_its_player_nothing(table):
    called = call(table, blind=True, name="Spot the liar", check=SAVE | {"situational": -3})
    waiting = api_as(table.player).get(table.api(f"roll-calls/{called}/")).json()
    assert (waiting["dice"], waiting["turns"][0]["rating"], waiting["check"]["situational"]) == (
        None,
        None,
        0,
    )
    assert roll(table, table.player, called, table.kariol, total=19).status_code == 400
    made = roll(table, table.player, called, table.kariol).json()
    assert [made[name] for name in ("total", "rating", "chance", "success", "dice")] == [None] * 5
    assert log(table, table.player, "?success=true") == log(table, table.player, "?success=false") == []
    assert log(table, table.gm)[0]["rating"] == 20


def test_a_verdict_that_a_secret_changes_waits_for_the_gm(table):
    add_condition(table.gm, table.kariol, name="Hex", hidden=True, effects=[{"value": -5}])
    held = roll(table, table.player, call(table), table.kariol, total=20).json()
    assert (held["total"], held["rating"], held["success"]) == (20, 23, None)
    assert not any(line["decisive"] for line in held["lines"])
    assert [(it["rating"], it["success"]) for it in log(table, table.gm)] == [(18, False)]
    api_as(table.gm).post(table.api(f"rolls/{held['id']}/verdict/"))
    [given] = log(table, table.player)
    assert (given["rating"], given["success"], plain(given["reason"])) == (23, False, "20 against 23")


def test_every_held_verdict_looks_the_same(table):
    def seen(called):
        waiting = api_as(table.player).get(table.api(f"roll-calls/{called}/")).json()
        made = roll(table, table.player, called, table.kariol, total=20).json()
        return [{key: it[key] for key in it.keys() - {"id", "call", "created_at"}} for it in (waiting, made)]

    for_one_roll = seen(call(table, hold=True))
    change_campaign(table.gm, {"hold_verdicts": True})
    for_the_campaign = seen(call(table))
    change_campaign(table.gm, {"hold_verdicts": False})
    add_condition(table.gm, table.kariol, name="Hex", hidden=True, effects=[{"value": -5}])
    assert for_one_roll == for_the_campaign == seen(call(table))
    assert for_one_roll[1]["success"] is None
    pages_as(table.gm).post(table.page("table/rolls/verdicts/"))
    assert [it["success"] for it in log(table, table.player)] == [False, True, True]


def test_filtering_the_log_does_not_tell_a_held_verdict(table):
    roll(table, table.player, call(table, hold=True), table.kariol, total=20)
    assert len(log(table, table.gm, "?success=true")) == 1
    for player in (table.player, table.other_player):
        assert log(table, player, "?success=true") == log(table, player, "?success=false") == []


def test_a_call_waits_no_longer_for_a_character_who_was_deleted(table):
    roll(table, table.player, call(table), table.kariol)
    delete_character(table.gm, table.noa)
    assert "data-call=" not in pages_as(table.gm).get(table.page("table/")).content.decode()
    counts = [
        api_as(table.gm).get(table.api(f"roll-calls/?open={it}")).json()["count"] for it in ("yes", "no")
    ]
    assert counts == [0, 1]
    api_as(table.gm).delete(table.api(f"roll-calls/{Roll.objects.get().call_id}/"))
    assert Roll.objects.get().call.cancelled_at is None
