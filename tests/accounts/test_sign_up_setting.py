import pytest

from campaign.accounts.models import User
from campaign.campaigns.services import invite
from tests.conftest import PASSWORD, pages_as
from tests.pages import read, text


@pytest.mark.parametrize(
    ("setting", "made"), [("open", {"alone", "invited"}), ("invitation", {"invited"}), ("closed", set())]
)
def test_who_can_make_an_account(client, table, settings, setting, made):
    settings.SIGN_UP = setting
    link = invite(table.gm, "player").get_absolute_url()
    for page in ("/", "/account/sign-in/"):
        links = [it.attrs["href"] for it in read(client.get(page)).all("a")]
        assert any("sign-up" in it for it in links) is (setting == "open")
    for name, url in (("alone", "/account/sign-up/"), ("invited", link)):
        answer = client.post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD})
        assert User.objects.filter(username=name).exists() is (name in made)
        assert name in made or "new accounts" in text(answer).lower()
        client.logout()
    assert pages_as(table.outsider).post(link).url == table.page()
