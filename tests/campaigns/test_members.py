from datetime import timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns.models import Invite, Member
from campaign.campaigns.services import accept, invite, remove, set_role
from tests.conftest import PASSWORD, api_as, pages_as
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


def join(member, invitation, way):
    """Whether it let them in."""
    if way == "page":
        pages_as(member).post(invitation.get_absolute_url())
    else:
        api_as(member).post(f"/api/v1/invites/{invitation.code}/accept/")
    return invitation.campaign.members.filter(user=member.user).exists()


@pytest.mark.parametrize("way", ["page", "api"])
@pytest.mark.parametrize("role", ["gm", "player"])
def test_whoever_was_removed_needs_a_link_made_since(table, role, way):
    set_role(table.gm, table.player, role)
    old = invite(table.gm, role)
    remove(table.gm, table.player)
    assert "Ask your GM for a new link" in text(pages_as(table.player).get(old.get_absolute_url()))
    assert not join(table.player, old, way)
    with pytest.raises(Http404):  # as a request that had opened the link just before the removal
        accept(old, table.player.user)
    assert join(table.outsider, old, way)
    assert join(table.player, invite(table.gm, "player"), way)


def test_a_gm_who_was_made_a_player_cannot_leave_and_come_back_as_a_gm(table):
    set_role(table.gm, table.player, "gm")
    for_gms, for_players = invite(table.gm, "gm"), invite(table.gm, "player")
    set_role(table.gm, table.player, "player")
    remove(table.player, table.player)
    assert [join(table.player, it, "page") for it in (for_gms, for_players)] == [False, True]


@pytest.mark.parametrize(("typed", "left"), [({}, 0), ({"revoke_invites": None}, 1)])
def test_removing_a_gm_offers_to_revoke_the_open_links(table, typed, left):
    set_role(table.gm, table.player, "gm")
    invite(table.gm, "gm")
    submit(pages_as(table.gm), table.page(f"members/{table.player.pk}/remove/"), typed, "revoke_invites")
    assert (table.campaign.members.count(), Invite.objects.count()) == (2, left)


def test_in_the_api_only_a_gm_revokes_the_links_with_a_removal(table):
    invite(table.gm, "gm")
    url = table.api(f"members/{table.player.pk}/?revoke_invites=yes")
    assert (api_as(table.player).delete(url).status_code, Invite.objects.count()) == (403, 1)
    assert (api_as(table.gm).delete(url).status_code, Invite.objects.count()) == (204, 0)


def test_a_player_who_opens_a_gms_link_is_told_that_it_changes_nothing(table):
    invitation, client = invite(table.gm, "gm"), pages_as(table.player)
    for send in (client.get, client.post):
        assert "a link changes no role" in text(send(invitation.get_absolute_url(), follow=True))
    answers = [api_as(it).get(f"/api/v1/invites/{invitation.code}/") for it in (table.player, table.outsider)]
    assert [it.json()["present_role"] for it in answers] == ["player", None]
