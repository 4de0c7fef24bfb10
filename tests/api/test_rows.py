"""What every kind of row has in common."""

import pytest

from tests.api.bodies import QUESTIONS, ROWS
from tests.api.calls import CAMPAIGNS, id_of, make, ok, problems
from tests.conftest import api_as


@pytest.mark.parametrize("route", ROWS)
def test_a_row_is_made_listed_read_and_deleted(gm, valid):
    address, body = valid
    made = ok(gm.post(address, body), 201)
    row = f"{address}{made['id']}/"
    assert ok(gm.get(row)) == made
    assert made in ok(gm.get(address))["results"]
    assert [gm.delete(row).status_code, gm.get(row).status_code, gm.delete(row).status_code] == [
        204,
        404,
        404,
    ]


@pytest.mark.parametrize("route", [route for route in ROWS if route != "invites"])
def test_what_was_read_can_be_sent_back_and_changes_nothing(gm, valid):
    row = make(gm, valid[0], **valid[1])
    read = ok(gm.get(row))
    assert ok(gm.patch(row, read)) == ok(gm.patch(row, {})) == ok(gm.get(row)) == read


@pytest.mark.parametrize("route", ["characters", "inventory"])
def test_so_can_what_a_player_read_where_they_may_change_little(gm, player, table, valid):
    ok(gm.patch(table.api(), {"players_edit_scores": False, "players_edit_state": False}))
    row = make(gm, valid[0], **valid[1])
    whole, read = ok(gm.get(row)), ok(player.get(row))
    assert ok(player.patch(row, read)) == read
    assert ok(gm.get(row)) == whole


@pytest.mark.parametrize("route", [route for route in ROWS if route != "campaigns"])
def test_a_row_is_not_found_through_another_campaign(gm, table, valid):
    row = make(gm, valid[0], **valid[1])
    elsewhere = row.replace(table.api(), make(gm, CAMPAIGNS, name="Second"))
    assert gm.get(elsewhere).status_code == gm.delete(elsewhere).status_code == 404


@pytest.mark.parametrize("route", ROWS)
def test_an_id_too_large_for_the_database_is_404(gm, valid):
    row = f"{valid[0]}{10**30}/"
    assert gm.get(row).status_code == gm.delete(row).status_code == 404


@pytest.mark.parametrize("route", ROWS + QUESTIONS)
def test_options_is_answered_and_put_is_not(gm, valid):
    assert (gm.options(valid[0]).status_code, gm.put(*valid).status_code) == (200, 405)


def test_options_is_answered_on_accepting_an_invitation(gm):
    assert gm.options("/api/v1/invites/any/accept/").status_code == 200


def test_a_foreign_id_in_a_body_gets_the_same_answer_as_a_stale_one(gm, table, sheet):
    outsider, theirs = api_as(table.outsider), f"{CAMPAIGNS}{table.outsider.campaign_id}/"
    item = id_of(make(outsider, f"{theirs}items/", name="Theirs"))
    creature = id_of(make(outsider, f"{theirs}creatures/", name="Theirs", tier="epic"))

    def refusals(item, creature):
        foes = {"members": [{"creature": creature}]}
        given = gm.post(f"{sheet}inventory/", {"item": item})
        return problems(given) | problems(gm.post(table.api("encounters/"), {"foes": foes}))

    assert refusals(item, creature) == refusals(10**17, 10**17)
    assert list(refusals(item, creature)) == ["item", "foes.members.0.creature"]
