from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from campaign.campaigns.models import Invite
from campaign.characters.models import Character
from campaign.game import words
from tests.api.calls import CAMPAIGNS, SPIT, id_of, make, ok, problems
from tests.conftest import api_as


def accept(member, invitation):
    return api_as(member).post(f"/api/v1/invites/{invitation['code']}/accept/")


def test_whoever_makes_a_campaign_is_its_gm_and_it_starts_by_the_book(player):
    campaign = ok(player.post(CAMPAIGNS, {"name": "Mine"}), 201)
    assert (campaign["skills"], campaign["tags"]) == (["athletics"], list(words.TAGS))
    assert campaign["house_rules"] == {
        "bonus_cap": True,
        "crude_on_saves": False,
        "average_rounding": "down",
        "luck_applies": "saves",
        "exactly_75": "normal",
        "exhaustion_penalties": [1, 2, 3],
        "hold_verdicts": False,
    }
    assert [row["role"] for row in ok(player.get(CAMPAIGNS))["results"]] == ["player", "gm"]


def test_a_house_rule_changes_alone_and_reaches_the_ratings(gm, table, sheet):
    ok(gm.patch(table.api(), {"house_rules": {"exhaustion_penalties": [5, 6, 7]}}))
    ok(gm.patch(table.api(), {"house_rules": {"bonus_cap": False}}))
    ok(gm.patch(sheet, {"exhaustion": "light"}))
    assert ok(gm.post(f"{sheet}rating/", {"check": SPIT}))["rating"] == 18


def test_only_a_gm_changes_or_deletes_it_and_an_outsider_cannot_tell_that_it_exists(table, player):
    for client, status in ((player, 403), (api_as(table.outsider), 404)):
        assert client.patch(table.api(), {"name": "Mine"}).status_code == status
        assert client.delete(table.api()).status_code == status


def test_deleting_a_campaign_takes_all_that_it_holds(gm, table, sheet):
    make(gm, f"{sheet}inventory/", item=id_of(make(gm, table.api("items/"), name="Ring")))
    assert gm.delete(table.api()).status_code == 204
    assert not Character.objects.exists()


def test_a_long_list_comes_in_pages(gm, table):
    Character.objects.bulk_create(Character(campaign=table.campaign, name=str(n)) for n in range(99))
    first = ok(gm.get(table.api("characters/")))
    last = ok(gm.get(first["next"]))
    assert len({row["id"] for row in first["results"] + last["results"]}) == 101
    assert (len(last["results"]), last["next"]) == (1, None)


class TestMembers:
    def test_the_last_gm_can_neither_leave_nor_step_down(self, gm, table):
        me = table.api(f"members/{table.gm.pk}/")
        for response in (gm.delete(me), gm.patch(me, {"role": "player"})):
            assert "needs a GM" in problems(response)["non_field_errors"]
        ok(gm.patch(table.api(f"members/{table.player.pk}/"), {"role": "gm"}))
        assert gm.delete(me).status_code == 204

    def test_a_player_may_leave_and_their_character_stays(self, gm, player, table, sheet):
        assert player.delete(table.api(f"members/{table.player.pk}/")).status_code == 204
        assert player.get(sheet).status_code == 404
        assert ok(gm.get(sheet))["player"] is None

    def test_a_player_neither_promotes_nor_removes(self, player, table):
        assert player.patch(table.api(f"members/{table.player.pk}/"), {"role": "gm"}).status_code == 403
        assert player.delete(table.api(f"members/{table.other_player.pk}/")).status_code == 403


class TestInvitations:
    @pytest.mark.parametrize(("body", "role"), [({}, "player"), ({"role": "gm"}, "gm")])
    def test_one_brings_a_newcomer_in_and_changes_no_members_role(self, gm, table, body, role):
        invitation = ok(gm.post(table.api("invites/"), body), 201)
        joined = [ok(accept(it, invitation))["role"] for it in (table.outsider, table.gm, table.player)]
        assert joined == [role, "gm", "player"]

    def test_one_expires(self, gm, table):
        invitation = ok(gm.post(table.api("invites/"), {"days": 2}), 201)
        left = datetime.fromisoformat(invitation["expires_at"]) - timezone.now()
        assert timedelta(days=1) < left <= timedelta(days=2)
        Invite.objects.update(expires_at=timezone.now())
        assert accept(table.outsider, invitation).status_code == 404

    def test_one_can_be_revoked(self, gm, table):
        invitation = ok(gm.post(table.api("invites/"), {}), 201)
        assert gm.delete(table.api(f"invites/{invitation['id']}/")).status_code == 204
        assert accept(table.outsider, invitation).status_code == 404


@pytest.mark.parametrize("rows", ["invites/", "items/", "creatures/", "encounters/"])
def test_a_player_finds_nothing_at_the_gms_routes(player, table, rows):
    assert player.get(table.api(rows)).status_code == player.post(table.api(rows), {}).status_code == 404
