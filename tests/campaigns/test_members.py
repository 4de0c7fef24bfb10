from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns.models import Invite, Member
from campaign.campaigns.services import invite
from tests.conftest import PASSWORD, pages_as
from tests.pages import form_values, read, submit, text

NEWCOMER = {"username": "dana", "password1": PASSWORD, "password2": PASSWORD}


def test_a_player_in_one_campaign_is_the_gm_of_their_own(table):
    client = pages_as(table.player)
    response = client.post("/campaigns/new/", {"name": "My turn"}, follow=True)
    assert "Invite players" in text(response)
    assert "The Moss Cave Player My turn GM" in text(client.get("/"))


def test_a_link_takes_a_newcomer_through_sign_up_into_the_campaign(table, client):
    gm = pages_as(table.gm)
    page = submit(gm, table.page("members/"), {}, "days", follow=True)
    link = read(page).one("input", readonly=True).attrs["value"]
    assert "The Moss Cave" in text(client.get(link))
    assert client.post(link, NEWCOMER).url == table.page()
    assert table.campaign.members.get(user__username="dana").role == "player"


def test_opening_a_link_joins_nobody_until_they_agree(table):
    client, link = pages_as(table.outsider), invite(table.gm, "gm").get_absolute_url()
    client.get(link)
    assert client.get(table.page()).status_code == 404
    client.post(link)
    assert client.get(table.page("settings/")).status_code == 200


def test_a_link_does_not_change_a_members_role(table):
    pages_as(table.gm).post(invite(table.gm, "player").get_absolute_url())
    assert Member.objects.get(pk=table.gm.pk).is_gm


@pytest.mark.parametrize("end", ["expired", "revoked"])
def test_a_dead_link_says_so_and_makes_no_account(table, client, end):
    invitation = invite(table.gm, "player")
    if end == "expired":
        Invite.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        pages_as(table.gm).post(table.page(f"invites/{invitation.pk}/revoke/"))
    response = client.post(invitation.get_absolute_url(), NEWCOMER)
    assert response.status_code == 404
    assert "expired or was revoked" in text(response)
    assert not User.objects.filter(username="dana").exists()


@pytest.mark.parametrize(("days", "cause"), [("0", "1 to 90"), ("soon", "whole number"), ("", "required")])
def test_a_link_with_wrong_days_is_not_made(table, days, cause):
    response = submit(pages_as(table.gm), table.page("members/"), {"days": days}, "days")
    assert cause in read(response).one(id="id_days_error").text
    assert form_values(response, "days")["days"] == days
    assert not Invite.objects.exists()


@pytest.mark.parametrize("by", ["player", "gm"])
def test_a_member_who_leaves_or_is_removed_leaves_their_character_behind(table, by):
    pages_as(getattr(table, by)).post(table.page(f"members/{table.player.pk}/remove/"))
    table.kariol.refresh_from_db()
    assert table.kariol.player is None
    assert pages_as(table.player).get(table.kariol.get_absolute_url()).status_code == 404


def test_a_player_cannot_remove_another(table):
    response = pages_as(table.player).post(table.page(f"members/{table.other_player.pk}/remove/"))
    assert response.status_code == 403
    assert table.campaign.members.count() == 3


@pytest.mark.parametrize("action", ["remove", "role"])
def test_the_last_gm_stays_until_there_is_another(table, action):
    client, url = pages_as(table.gm), table.page(f"members/{table.gm.pk}/{action}/")
    invite(table.gm, "gm")
    assert "needs a GM" in text(client.post(url, {"role": "player"}))
    client.post(table.page(f"members/{table.player.pk}/role/"), {"role": "gm"})
    client.post(url, {"role": "player"})
    assert list(table.campaign.members.filter(role="gm")) == [table.player]
    assert not Invite.objects.exists()
