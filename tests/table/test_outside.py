"""Outside conditions during a fight, and the rounds of a fight to survive."""

import io

import pytest

from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.characters.outside import outside_penalty
from campaign.characters.services import add_condition, change_character
from campaign.encounters.services import create_encounter
from campaign.table.services import fights
from tests.campaign_files.played import exported
from tests.conftest import api_as, pages_as
from tests.pages import send, submit, text
from tests.table.calls import SAVE, call, log, roll

FOES = [{"tier": "challenging"}]


def lines(table, character=None, member=None):
    address = table.api(f"characters/{(character or table.kariol).pk}/rating/")
    answer = api_as(member or table.gm).post(address, {"check": SAVE}).json()
    return answer["rating"], [(it["label"], it["value"]) for it in answer["lines"] if it["value"] < 0]


def patch(table, fight, **body):
    return api_as(table.gm).patch(table.api(f"fights/{fight.pk}/"), body)


@pytest.mark.parametrize("name", ["Darkness", "3", "null"])
def test_the_partys_penalty_is_a_line_in_its_ratings_while_the_fight_runs(table, name):
    encounter = create_encounter(
        table.gm, foes=FOES, party_penalty=2, party_penalty_name=name, foes_penalty=5
    )
    assert lines(table) == (23, [])
    fight = fights.start(table.gm, encounter)
    assert lines(table, member=table.player) == (21, [(name, -2)])
    add_condition(table.gm, table.kariol, name=name, effects=[{"value": -1}])
    assert lines(table)[0] == 20
    change_character(table.gm, table.noa, {"present": False})
    assert lines(table, table.noa) == (10, [])
    fights.end(table.gm, fight, outcome="won")
    assert lines(table)[0] == 22


def test_a_roll_keeps_the_line_in_each_language(table):
    fight = fights.start(table.gm, outside={"party_penalty": 2})
    assert (
        roll(table, table.player, call(table, table.kariol), table.kariol, total=22).json()["success"]
        is False
    )
    fights.end(table.gm, fight, outcome="won")
    assert log(table, table.player)[0]["rating"] == 21
    assert "תנאים חיצוניים" in text(
        pages_as(table.player, **{"Accept-Language": "he"}).get(table.page("table/rolls/"))
    )


def test_conditions_set_in_the_fight_move_its_power_once_and_leave_the_plan(table):
    encounter = create_encounter(table.gm, foes=FOES, party_penalty_name="Mud")
    fight = fights.start(table.gm, encounter)
    patch(table, fight, party={"penalty": 2})
    answer = patch(table, fight, foes_side={"terrain_percent": 10}).json()
    assert [(answer[it]["party_power"], answer[it]["foe_power"]) for it in ("planned", "now")] == [
        (20, 10),
        (16, 9),
    ]
    assert (answer["party"]["penalty"], answer["foes_side"]["terrain_percent"]) == (2, 10)
    assert lines(table) == (21, [("Mud", -2)])
    encounter.refresh_from_db()
    assert encounter.party_penalty == 0

    copy = import_campaign(io.BytesIO(exported(table.gm)), table.gm.user)
    assert outside_penalty(copy.pk, "party").points == 2
    assert "Edited: Outside conditions" in text(pages_as(table.gm).get(table.page("changes/")))
    for entry in history.entries(table.gm)[:2]:
        history.undo(table.gm, entry)
    assert lines(table) == (23, [])


def test_the_gm_sets_them_from_the_table(table):
    fights.start(table.gm, create_encounter(table.gm, foes=FOES, party_penalty=1))
    client, fight = pages_as(table.gm), table.campaign.fights.get()
    typed = {"party_penalty": "", "foes_penalty": "3", "foes_penalty_name": "Glare"}
    send(client, table.page(f"table/fights/{fight.pk}/outside/"), typed)
    assert lines(table) == (23, [])
    assert outside_penalty(table.campaign.pk, "foes").modifiers[0].value == -3
    assert "Outside conditions Foes −3" in text(client.get(table.page("table/")))


@pytest.mark.parametrize("party", [{"penalty": -1}, {"terrain_percent": 5}, {"free_ranged_rounds": 1}])
def test_wrong_conditions_change_nothing(table, party):
    fight = fights.start(table.gm, create_encounter(table.gm, foes=FOES, foes_free_ranged_rounds=2))
    answer = patch(table, fight, party=party)
    assert (answer.status_code, list(answer.json())) == (400, ["party"])
    assert table.campaign.fights.get().outside == {}


@pytest.mark.parametrize(("purpose", "left"), [("survive", 4), ("fight", None)])
def test_a_fight_to_survive_starts_with_its_planned_rounds(table, purpose, left):
    encounter = create_encounter(table.gm, foes=FOES)
    submit(pages_as(table.gm), encounter.get_absolute_url(), {"purpose": purpose, "last_round": "4"})
    client = api_as(table.gm)
    assert client.get(table.api(f"encounters/{encounter.pk}/")).json()["last_round"] == 4
    assert client.post(table.api("fights/"), {"encounter": encounter.pk}).json()["rounds_left"] == left
