"""What the pages do with one button, beyond making and changing rows."""

import pytest
from rest_framework.test import APIClient

from campaign.accounts.services import make_token
from tests.api.calls import ME, SPIT, make, ok, problems
from tests.conftest import PASSWORD, api_as

NEW = "moss on the north side"


def test_a_renamed_skill_is_renamed_wherever_it_is_used(gm, table, sheet):
    ok(gm.patch(table.api(), {"skills": ["Stealth", "Lore"]}))
    ok(gm.patch(sheet, {"skills": {"Stealth": 2}}))
    cloak = make(gm, table.api("items/"), name="Cloak", effects=[{"value": 2, "skills": ["Stealth"]}])
    check = make(gm, table.api("checks/"), check=SPIT | {"skill": "Stealth"}, dice="3d12")
    renamed = gm.post(table.api("skills/rename/"), {"old_name": "stealth", "name": "Sneaking"})
    assert renamed.status_code == 204
    assert ok(gm.get(table.api()))["skills"] == ["athletics", "Sneaking", "Lore"]
    assert ok(gm.get(sheet))["skills"] == {"athletics": 3, "Sneaking": 2}
    assert ok(gm.get(cloak))["effects"][0]["skills"] == [ok(gm.get(check))["check"]["skill"]] == ["Sneaking"]


@pytest.mark.parametrize(
    ("old", "new", "wrong"),
    [
        ("Cold", "dark", "name"),
        ("Cold", "אש", "name"),
        ("fire", "Flame", "old_name"),
        ("Cod", "A", "old_name"),
    ],
)
def test_a_rename_neither_merges_two_tags_nor_touches_a_built_in_one(gm, table, old, new, wrong):
    tags = ok(gm.patch(table.api(), {"tags": ["Cold", "Dark"]}))["tags"]
    assert list(problems(gm.post(table.api("tags/rename/"), {"old_name": old, "name": new}))) == [wrong]
    assert ok(gm.get(table.api()))["tags"] == tags


def test_a_player_steps_a_counter(gm, player, sheet):
    ok(gm.patch(sheet, {"counters": [{"name": "Arrows", "value": 3, "maximum": 20}]}))
    stepped = ok(player.post(f"{sheet}count/", {"counter": "Arrows", "step": -1}))
    assert [stepped] == ok(gm.get(sheet))["counters"] == [{"name": "Arrows", "value": 2, "maximum": 20}]
    assert list(problems(player.post(f"{sheet}count/", {"counter": "Bolts", "step": 1}))) == ["counter"]


def test_the_whole_party_is_struck_and_one_undo_takes_it_back(gm, table):
    def states():
        party = ok(gm.get(table.api("characters/")))["results"]
        return [(it["exhaustion"], [held["rounds"] for held in it["conditions"]]) for it in party]

    gm.post(table.api("table/party/"), {"exhaustion": "light", "condition": "partial_shock", "rounds": 2})
    assert states() == [("light", [2])] * 2
    struck = ok(gm.get(table.api("changes/")))["results"][0]["id"]
    gm.post(table.api(f"changes/{struck}/undo/"))
    assert states() == [("none", [])] * 2
    gm.post(table.api("table/party/"), {"condition": "curse"})
    gm.post(table.api("table/party/"), {"clear": "curse", "characters": [table.noa.pk]})
    assert states() == [("none", [None]), ("none", [])]


def test_an_invitation_is_read_without_joining(gm, table):
    code, stranger = ok(gm.post(table.api("invites/"), {}), 201)["code"], api_as(table.outsider)
    assert ok(stranger.get(f"/api/v1/invites/{code}/"))["name"] == "The Moss Cave"
    assert stranger.get(table.api()).status_code == stranger.get("/api/v1/invites/no/").status_code == 404


def test_a_new_password_signs_out_other_browsers_and_keeps_tokens(gm, table):
    other_browser = api_as(table.gm)
    program = APIClient(headers={"Authorization": f"Token {make_token(table.gm.user, 'Bot')[1]}"})
    for old, new, wrong in ((NEW, NEW, "password"), (PASSWORD, "12345678", "new_password")):
        refused = gm.post("/api/v1/account/password/", {"password": old, "new_password": new})
        assert list(problems(refused)) == [wrong]
    assert (
        gm.post("/api/v1/account/password/", {"password": PASSWORD, "new_password": NEW}).status_code == 204
    )
    assert [it.get(ME).status_code for it in (gm, program, other_browser)] == [200, 200, 401]
    assert APIClient().login(username="gm", password=NEW)
