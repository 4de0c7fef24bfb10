import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.accounts import resets
from campaign.accounts.models import User
from campaign.accounts.services import make_token
from campaign.accounts.tokens import token_owner
from tests.conftest import PASSWORD, new_user
from tests.mail import SECRET, USER, mail_server
from tests.pages import read, text

pytestmark = pytest.mark.django_db
NEW = {"new_password1": "quite another phrase", "new_password2": "quite another phrase"}
SITE = "https://table.example"


@pytest.fixture
def inbox(settings):
    with mail_server() as inbox:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = USER, SECRET
        settings.SENDS_MAIL, settings.SITE_URL = True, SITE
        yield inbox


@pytest.fixture
def noa():
    return User.objects.create_user("נועה", "noa@table.example", PASSWORD)


def ask(who, language="en"):
    return Client().post("/account/forgot/", {"who": who}, headers={"Accept-Language": language})


@pytest.mark.parametrize("who", ["נועה", "\u200fNoa@Table.example "])
def test_the_mailed_link_sets_a_password_once_and_signs_other_devices_out(client, inbox, noa, who):
    phone = Client()
    phone.force_login(noa)
    ask(who)
    [mail] = inbox
    link = re.search(rf"{SITE}(\S+)", mail.get_content())[1]
    assert mail["To"] == noa.email
    assert client.get(link).status_code == 200  # as a mail scanner does
    assert "too short" in text(client.post(link, dict.fromkeys(NEW, "k3j")))
    assert client.post(link, NEW).url == "/"
    assert get_user(client).check_password(NEW["new_password1"])
    assert not get_user(phone).is_authenticated
    assert "already used" in text(Client().post(link, NEW))


@pytest.mark.parametrize(
    ("account", "browser", "word"), [("he", "en", "סיסמה"), ("en", "he", "password"), ("", "he", "סיסמה")]
)
def test_the_mail_is_in_the_accounts_language_or_else_the_browsers(inbox, noa, account, browser, word):
    User.objects.update(language=account)
    ask(noa.email, browser)
    assert word in inbox[0]["Subject"]
    assert word in inbox[0].get_content()


def test_the_answer_tells_nothing_of_who_has_an_account(inbox, noa):
    new_user("no-address")
    User.objects.create_user("closed", "closed@table.example", is_active=False)
    assert len({text(ask(who)) for who in (noa.email, "stranger", "no-address", "closed")}) == 1
    assert len(inbox) == 1


def test_one_inbox_cannot_be_flooded(inbox, noa):
    assert [ask(noa.email).status_code for _ in range(21)] == [200] * 20 + [429]
    assert len(inbox) == 5


def test_a_mail_server_that_refuses_is_reported_without_its_password(inbox, noa, settings, caplog):
    settings.EMAIL_HOST_PASSWORD = "mistyped secret"
    assert "could not be sent" in text(ask(noa.email))
    assert "SMTPAuthenticationError" in caplog.text
    assert "mistyped" not in caplog.text


def test_a_newcomer_may_give_an_address_where_mail_is_sent(client, settings):
    assert not read(client.get("/account/sign-up/")).all(name="email")
    settings.SENDS_MAIL = True
    typed = {"username": "dana", "password1": PASSWORD, "password2": PASSWORD, "email": "dana@table.example"}
    client.post("/account/sign-up/", typed)
    assert get_user(client).email == "dana@table.example"


def test_a_link_opens_its_own_account_alone_and_for_a_day(client, noa, monkeypatch):
    link, dana = resets.path_for(noa), new_user("dana")
    for wrong in (
        link.replace(f"/{noa.pk}-", f"/{dana.pk}-"),
        link[:-2] + "/",
        f"/account/reset/{'9' * 40}-a/",
    ):
        assert client.post(wrong, NEW).status_code == 404
    for hours, status in ((23, 200), (25, 404)):
        monkeypatch.setattr(
            default_token_generator, "_now", lambda it=hours: datetime.now() + timedelta(hours=it)
        )
        assert client.get(link).status_code == status


def test_with_no_mail_an_admin_makes_the_link(client, admin_client, noa):
    assert "Ask its admin" in text(ask(noa.email))
    page = admin_client.post(
        "/admin/accounts/user/", {"action": "make_reset_links", "_selected_action": noa.pk}
    )
    client.post(read(page).one("input", readonly=True).attrs["value"], NEW)
    assert get_user(client) == noa


def test_a_command_makes_one_too(client, noa, capsys):
    call_command("reset_link", "נועה")
    client.post(capsys.readouterr().out.strip(), NEW)
    assert get_user(client) == noa


@pytest.mark.parametrize("way", ["link", "admin", "command"])
def test_a_reset_revokes_the_accounts_tokens(client, admin_client, noa, monkeypatch, way):
    dana, password = new_user("dana"), NEW["new_password1"]
    tokens = [make_token(user, "Bot")[1] for user in (noa, dana)]
    if way == "link":
        assert "tokens were revoked" in text(client.post(resets.path_for(noa), NEW, follow=True))
    elif way == "admin":
        typed = {"password1": password, "password2": password, "usable_password": "true"}
        admin_client.post(f"/admin/accounts/user/{noa.pk}/password/", typed)
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: password)
        call_command("changepassword", noa.username)
    assert User.objects.get(pk=noa.pk).check_password(password)
    assert [token_owner(token) for token in tokens] == [None, dana]


def test_a_deactivated_account_gets_no_link_and_no_token(admin_client, noa):
    User.objects.filter(pk=noa.pk).update(is_active=False)
    chosen = {"action": "make_reset_links", "_selected_action": [noa.pk, new_user("dana").pk]}
    page = admin_client.post("/admin/accounts/user/", chosen)
    assert "נועה This account is deactivated" in text(page)
    assert len(read(page).all("input", readonly=True)) == 1
    for command in ("reset_link", "token"):
        with pytest.raises(CommandError, match="is deactivated"):
            call_command(command, noa.username)


def test_the_only_admin_cannot_take_away_their_own_rights(admin_client, admin_user):
    url, typed = f"/admin/accounts/user/{admin_user.pk}/change/", {"username": "admin", "is_active": "on"}
    assert "only admin" in text(admin_client.post(url, typed))
    User.objects.create_superuser("second")
    assert admin_client.post(url, typed).status_code == 302
