from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from campaign.accounts.models import User
from campaign.campaigns.account_deletion import delete_own_account
from campaign.campaigns.models import Campaign, Change
from campaign.campaigns.services import remove
from campaign.characters.services import change_character
from tests.api.calls import ok, problems
from tests.conftest import PASSWORD
from tests.pages import submit, text

USERS, DELETE, DELETION = "/admin/accounts/user/", "/account/delete/", "/api/v1/account/deletion/"


def imported(campaign, username):
    at = campaign.created_at - timedelta(days=1)
    return Change.objects.create(campaign=campaign, username=username, at=at, gm_only=False)


def name_in(change):
    return Change.objects.get(pk=change.pk).username


def test_a_name_goes_from_its_own_campaigns_and_from_no_other(table):
    ours, a_namesakes = imported(table.campaign, "player"), imported(table.outsider.campaign, "player")
    delete_own_account(table.player.user, [])
    assert (name_in(ours), name_in(a_namesakes)) == ("—", "player")


def test_a_name_goes_from_a_campaign_that_it_had_left_under_another_name(table):
    change_character(table.player, table.kariol, {"exhaustion": "light"})
    change, user = table.player.changes.get(), table.player.user
    remove(table.player, table.player)
    user.username = "renamed"
    user.save()
    delete_own_account(user, [])
    assert name_in(change) == "—"


def test_an_older_history_is_matched_to_its_accounts(table):
    for member, character in ((table.player, table.kariol), (table.other_player, table.noa)):
        change_character(member, character, {"exhaustion": "light"})
    stayed, left = table.player.changes.get(), table.other_player.changes.get()
    remove(table.other_player, table.other_player)
    namesake = imported(table.outsider.campaign, "player")
    Change.objects.update(user=None)
    import_module("campaign.campaigns.migrations.0007_name_the_authors").name_the_authors(apps, None)
    authors = [Change.objects.get(pk=it.pk).user for it in (stayed, left, namesake)]
    assert authors == [table.player.user, table.other_player.user, None]


@pytest.mark.parametrize(
    ("who", "said", "members"),
    [
        ("player", "The Moss Cave goes on, and keeps", [("gm", "gm"), ("other", "player")]),
        ("gm", "player becomes its GM", [("player", "gm"), ("other", "player")]),
    ],
)
def test_an_admin_deletes_a_member_and_is_told_what_follows(table, admin_client, who, said, members):
    url = f"{USERS}{getattr(table, who).user_id}/delete/"
    assert said in text(admin_client.get(url))
    admin_client.post(url, {"post": "yes"})
    assert list(table.campaign.members.values_list("user__username", "role")) == members
    assert (table.campaign.characters.count(), User.objects.filter(username=who).count()) == (2, 0)


def test_an_admin_deletes_several_at_once(table, admin_client):
    ids = [it.user_id for it in (table.gm, table.player, table.outsider)]
    chosen = {"action": "delete_selected", "_selected_action": ids}
    page = text(admin_client.post(USERS, chosen))
    assert ("other becomes its GM" in page, "Another campaign is deleted" in page) == (True, True)
    admin_client.post(USERS, chosen | {"post": "yes"})
    assert list(Campaign.objects.values_list("members__user__username", "members__role")) == [("other", "gm")]


def test_the_only_admin_is_warned_wherever_they_can_delete_themselves(db):
    admin, client = User.objects.create_superuser("admin", password=PASSWORD), Client()
    client.force_login(admin)
    pages = [DELETE, f"{USERS}{admin.pk}/delete/"]
    assert ["with no admin" in text(client.get(it)) for it in pages] == [True, True]
    assert ok(client.get(DELETION))["only_admin"] is True
    refused = client.post(DELETION, {"password": PASSWORD}, "application/json")
    assert "with no admin" in problems(refused)["non_field_errors"]

    second = User.objects.create_superuser("second")
    assert ["with no admin" in text(client.get(it)) for it in pages] == [False, False]
    second.delete()
    submit(client, DELETE, {"password": PASSWORD}, "password")
    assert not User.objects.exists()
