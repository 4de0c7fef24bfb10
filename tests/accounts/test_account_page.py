import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.accounts import services
from campaign.accounts.models import User
from campaign.campaigns.models import GM, Campaign, Change
from campaign.campaigns.services import create_campaign, set_role
from campaign.characters.services import change_character
from tests.api.calls import ok, problems
from tests.conftest import PASSWORD, api_as, pages_as
from tests.pages import form_values, read, submit, text

DETAILS, DELETE = "/account/details/", "/account/delete/"
ACCOUNT, DELETION, TOKENS = "/api/v1/account/", "/api/v1/account/deletion/", "/api/v1/tokens/"


def language_of(response):
    return read(response).one("html").attrs["lang"]


def opens(token):
    return Client().get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).status_code == 200


@pytest.mark.parametrize(
    ("email", "password", "said"),
    [
        ("gm@table.example", PASSWORD, "Saved."),
        ("gm@table.example", "", "needs your password"),
        ("gm@table.example", "wrong", "not your password"),
        ("gm@", PASSWORD, "valid email"),
    ],
)
def test_a_new_e_mail_address_takes_the_password(table, email, password, said):
    page = submit(pages_as(table.gm), DETAILS, {"email": email, "password": password}, "email", follow=True)
    assert said in text(page)
    assert form_values(page, "email")["email"] == email
    assert User.objects.get(username="gm").email == (email if said == "Saved." else "")


def test_the_language_follows_the_account_to_every_device(table):
    laptop, phone = pages_as(table.gm), pages_as(table.gm)
    assert "נשמר" in text(submit(laptop, DETAILS, {"language": "he"}, "email", follow=True))
    assert language_of(phone.get("/")) == "he"
    phone.post("/preferences/", {"language": "en"})
    assert language_of(laptop.get("/")) == "en"
    submit(laptop, DETAILS, {"language": ""}, "email")
    assert [language_of(laptop.get("/", headers={"Accept-Language": it})) for it in ("he", "en")] == [
        "he",
        "en",
    ]


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(table):
    client = pages_as(table.gm)
    token = read(client.post("/account/tokens/", {"name": "Dice bot"})).one(id="new-token").attrs["value"]
    page = client.get("/account/")
    assert ("Dice bot" in page.text, token in page.text) == (True, False)
    [revoke] = [it for form in read(page).all("form") if "revoke" in (it := form.attrs.get("action", ""))]
    assert pages_as(table.player).post(revoke).status_code == 404
    assert opens(token)
    client.post(revoke)
    assert not opens(token)


def test_tokens_in_the_api(table, monkeypatch):
    monkeypatch.setattr(services.TOKENS, "limit", 1)
    gm, player = api_as(table.gm), api_as(table.player)
    made = ok(gm.post(TOKENS, {"name": "Dice bot"}), 201)
    token, url = made.pop("token"), f"{TOKENS}{made['id']}/"
    assert "at most 1" in problems(gm.post(TOKENS, {"name": "Another"}))["non_field_errors"]
    assert (ok(gm.get(TOKENS))["results"], ok(player.get(TOKENS))["results"]) == ([made], [])
    assert (player.delete(url).status_code, opens(token)) == (404, True)
    assert (gm.delete(url).status_code, opens(token)) == (204, False)


def test_the_command_keeps_to_the_limit_on_tokens(table, monkeypatch):
    monkeypatch.setattr(services.TOKENS, "limit", 1)
    call_command("token", "gm")
    with pytest.raises(CommandError, match="at most 1"):
        call_command("token", "gm")


def test_details_in_the_api(table):
    gm, email = api_as(table.gm), {"email": "gm@table.example"}
    assert list(problems(gm.patch(ACCOUNT, email))) == ["password"]
    assert list(problems(gm.patch(ACCOUNT, {"email": "gm@", "language": "fr"}))) == ["email", "language"]
    ok(gm.patch(ACCOUNT, email | {"password": PASSWORD}))
    ok(gm.patch(ACCOUNT, {"language": "he"}))
    assert ok(gm.get(ACCOUNT)) == {"username": "gm", "language": "he", **email}


def test_a_token_cannot_guess_the_password_without_end(table):
    gm = api_as(table.gm)
    assert [gm.post(DELETION, {"password": "wrong"}).status_code for _ in range(11)] == [400] * 10 + [429]


def test_a_player_who_goes_leaves_their_character_and_not_their_name(table):
    change_character(table.gm, table.noa, {"exhaustion": "light"})
    change_character(table.player, table.kariol, {"exhaustion": "light"})
    client = pages_as(table.player)
    assert "not your password" in text(submit(client, DELETE, {"password": "wrong"}, "password"))
    assert "has been deleted" in text(submit(client, DELETE, {"password": PASSWORD}, "password", follow=True))
    table.kariol.refresh_from_db()
    assert table.kariol.player is None
    assert not User.objects.filter(username="player").exists()
    assert set(Change.objects.values_list("username", flat=True)) == {"gm", "—"}


def test_the_last_gm_must_hand_the_campaign_over_first(table):
    client = pages_as(table.gm)
    assert read(client.post(DELETE, {"password": PASSWORD})).all("a", href=table.page("members/"))
    refused = api_as(table.gm).post(DELETION, {"password": PASSWORD, "campaigns": [table.campaign.pk]})
    assert "only GM of The Moss Cave" in problems(refused)["non_field_errors"]
    set_role(table.gm, table.player, GM)
    submit(client, DELETE, {"password": PASSWORD}, "password")
    assert [it.user.username for it in table.campaign.members.all()] == ["player", "other"]


def test_a_campaign_goes_with_its_only_member_once_they_have_seen_it_listed(table):
    client = pages_as(table.outsider)
    earlier = form_values(client.get(DELETE), "password") | {"password": PASSWORD}
    create_campaign(table.outsider.user, "Made since")
    assert "would also delete Made since" in text(client.post(DELETE, earlier))
    assert Campaign.objects.count() == 3
    submit(client, DELETE, {"password": PASSWORD}, "password")
    assert list(Campaign.objects.all()) == [table.campaign]


def test_deleting_in_the_api(table):
    client = api_as(table.outsider)
    fates = ok(client.get(DELETION))
    assert fates == {
        "deleted": [table.outsider.campaign_id],
        "left": [],
        "needing_a_gm": [],
        "only_admin": False,
    }
    assert client.post(DELETION, {"password": PASSWORD}).status_code == 400
    assert client.post(DELETION, {"password": PASSWORD, "campaigns": fates["deleted"]}).status_code == 204
    assert client.get(ACCOUNT).status_code == 401
