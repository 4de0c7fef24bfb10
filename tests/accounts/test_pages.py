import pytest
from django.contrib.auth import get_user
from django.core.management import call_command

from campaign.accounts.models import User
from tests.conftest import PASSWORD, new_user, pages_as
from tests.pages import HTMX, form_values, read, submit, text

pytestmark = pytest.mark.django_db


def sign_up(client, url="/account/sign-up/", **typed):
    return submit(
        client, url, {"username": "נועה", "password1": PASSWORD, "password2": PASSWORD} | typed, "username"
    )


def test_a_newcomer_signs_up_with_a_hebrew_name_and_is_signed_in(client):
    assert sign_up(client).url == "/"
    assert get_user(client).username == "נועה"


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"username": "DANA"}, "username", "already exists"),
        ({"username": "two words"}, "username", "valid username"),
        ({"username": "x" * 151}, "username", "at most 150"),
        ({"password2": "another phrase"}, "password2", "match"),
        ({"password1": "k3j", "password2": "k3j"}, "password2", "too short"),
    ],
)
def test_a_wrong_sign_up_says_why_and_keeps_the_name(client, typed, field, cause):
    new_user("dana")
    response = sign_up(client, **typed)
    assert cause in read(response).one(id=f"id_{field}_error").text
    assert form_values(response, "username")["username"] == typed.get("username", "נועה")
    assert User.objects.count() == 1


@pytest.mark.parametrize(("onward", "lands"), [("/rules/", "/rules/"), ("https://elsewhere.example/", "/")])
def test_signing_up_leads_on_only_within_the_site(client, onward, lands):
    assert sign_up(client, next=onward).url == lands


def test_signing_in_forgives_a_phones_capital_and_returns_to_the_page(client, table):
    url = client.get(table.page()).url
    assert submit(client, url, {"username": "Player ", "password": PASSWORD}, "username").url == table.page()


def test_a_wrong_password_signs_nobody_in(client, table):
    response = submit(client, "/account/sign-in/", {"username": "gm", "password": "wrong"}, "username")
    assert "name or the password is wrong" in text(response)
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize(("old", "changes"), [(PASSWORD, True), ("wrong", False)])
def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(table, old, changes):
    laptop, phone = pages_as(table.gm), pages_as(table.gm)
    new = "quite another phrase"
    laptop.post("/account/", {"old_password": old, "new_password1": new, "new_password2": new})
    assert User.objects.get(username="gm").check_password(new) is changes
    assert laptop.get("/account/").status_code == 200
    assert phone.get("/account/").status_code == (302 if changes else 200)


def test_after_signing_out_an_autosave_fails_openly(table):
    client = pages_as(table.player)
    client.post("/account/sign-out/")
    assert client.post(table.kariol.get_absolute_url(), {"notes": "x"}, headers=HTMX).status_code == 401


def test_the_language_switch_outranks_the_browser(client):
    hebrew = {"Accept-Language": "he"}
    assert read(client.get("/", headers=hebrew)).one("html").attrs["dir"] == "rtl"
    assert client.post("/preferences/", {"language": "en", "next": "/rules/"}).url == "/rules/"
    assert read(client.get("/", headers=hebrew)).one("html").attrs["dir"] == "ltr"


@pytest.mark.parametrize(
    ("typed", "kept", "on_another_keyboard"),
    [
        ("ג׳ני", "ג׳ני", "ג'ני"),
        ("צ'רלי", "צ'רלי", "צ’רלי"),
        ("בן־דוד", "בן־דוד", "בן-דוד"),
        ("רמב״ם", "רמב״ם", 'רמב"ם'),
        ("נֹעָה", "נֹעָה", "נעה"),
        ("\u200fדנה\u200e ", "דנה", "\u2068דנה\u2069"),
        ("O’Brien", "O’Brien", "o'brien"),
        ("प्रिया", "प्रिया", "प्रिया"),
    ],
)
def test_a_real_name_signs_up_and_is_one_name_however_it_is_typed(client, typed, kept, on_another_keyboard):
    sign_up(client, username=typed)
    assert get_user(client).username == kept
    client.logout()
    assert "already exists" in text(sign_up(client, username=on_another_keyboard))
    assert sign_in(client, on_another_keyboard).username == kept


@pytest.mark.parametrize("typed", ["\u200f", "\u05b8", "a<b>", "—"])
def test_what_is_no_name_is_refused(client, typed):
    assert read(sign_up(client, username=typed)).all(id="id_username_error")


def test_the_admin_and_the_command_take_the_same_names(admin_client):
    typed = {
        "username": "\u200fג׳ני",
        "password1": PASSWORD,
        "password2": PASSWORD,
        "usable_password": "true",
    }
    admin_client.post("/admin/accounts/user/add/", typed)
    assert "is taken" in text(admin_client.post("/admin/accounts/user/add/", typed | {"username": "ג'ני"}))
    call_command("createsuperuser", "--noinput", "--username=בן־דוד\u200f", "--email=")
    assert {it.username for it in User.objects.all()} == {"admin", "ג׳ני", "בן־דוד"}


def sign_in(client, who, password=PASSWORD):
    client.logout()
    client.post("/account/sign-in/", {"username": who, "password": password})
    return get_user(client)


def test_an_e_mail_address_signs_in_whichever_of_the_family_has_that_password(client):
    User.objects.create_user("gone", "home@table.example", PASSWORD, is_active=False)
    noa = User.objects.create_user("noa", "home@table.example", PASSWORD)
    dan = User.objects.create_user("dan", "home@table.example", "his own phrase")
    User.objects.create_user("home@table.example", password="a stranger's phrase")
    assert sign_in(client, "\u200fHome@table.example ") == noa
    assert sign_in(client, "home@table.example", "his own phrase") == dan
    assert not sign_in(client, "home@table.example", "wrong").is_authenticated


def test_an_address_gives_no_further_guesses_at_a_password(client):
    User.objects.create_user("noa", "noa@table.example", PASSWORD)
    tries = [{"username": who, "password": "wrong"} for who in ("noa", "noa@table.example") * 6]
    assert [client.post("/account/sign-in/", it).status_code for it in tries] == [200] * 10 + [429] * 2
