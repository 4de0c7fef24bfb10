from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.db.models import F
from django.test import Client

from campaign.accounts import rate_limits
from campaign.accounts.models import Tally, User
from campaign.campaigns.services import invite
from campaign.core.views import TooOftenError
from campaign.hosting import config
from campaign.hosting.errors import HostingError
from tests.conftest import PASSWORD, api_as, pages_as
from tests.pages import HTMX, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def allow(monkeypatch):
    def allow(name, times):
        monkeypatch.setattr(rate_limits, name, replace(getattr(rate_limits, name), times=times))

    return allow


def sign_in(username, password="wrong", address="127.0.0.1", url="/account/sign-in/"):
    return Client(REMOTE_ADDR=address).post(url, {"username": username, "password": password}).status_code


def wait(**time):
    Tally.objects.update(ends_at=F("ends_at") - timedelta(**time))


@pytest.mark.parametrize("url", ["/account/sign-in/", "/admin/login/"])
def test_ten_wrong_passwords_close_that_name_at_that_address_for_a_while(table, url):
    assert [sign_in(name, url=url) for name in ["gm", "GM "] * 5] == [200] * 10
    assert sign_in("gm", PASSWORD) == 429
    assert sign_in("player", PASSWORD) == 302
    assert sign_in("gm", PASSWORD, address="127.0.0.2") == 302
    wait(minutes=15)
    assert sign_in("gm", PASSWORD) == 302


def test_one_players_retries_and_right_passwords_leave_the_group_its_share(table, allow):
    allow("WRONG_PASSWORDS_BY_ADDRESS", 12)
    assert [sign_in("other") for _ in range(15)][-1] == 429
    assert {sign_in("player", PASSWORD) for _ in range(15)} == {302}


def test_guesses_spread_over_names_or_addresses_are_limited_too(table, allow):
    allow("WRONG_PASSWORDS_BY_ADDRESS", 2)
    allow("WRONG_PASSWORDS_BY_NAME", 2)
    assert [sign_in(name) for name in "abc"] == [200, 200, 429]
    assert [sign_in("gm", address=f"127.0.1.{it}") for it in range(3)] == [200, 200, 429]


def test_sign_ups_count_together_with_those_through_an_invitation(table, allow):
    allow("SIGN_UPS", 2)
    link = invite(table.gm, "player").get_absolute_url()
    statuses = [
        Client().post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD}).status_code
        for name, url in (("a", "/account/sign-up/"), ("b", link), ("c", link))
    ]
    assert statuses == [302, 302, 429]
    assert not User.objects.filter(username="c").exists()


def test_only_wrong_invitation_codes_count_on_pages_and_in_the_api(client, table, allow):
    allow("DEAD_LINKS", 2)
    code, api = invite(table.gm, "player").code, api_as(table.outsider)
    assert {client.get(f"/join/{code}/").status_code for _ in range(5)} == {200}
    assert client.get("/join/wrong/").status_code == 404
    assert api.post("/api/v1/invites/wrong/accept/").status_code == 404
    assert api.post(f"/api/v1/invites/{code}/accept/").status_code == 429
    assert client.get(f"/join/{code}/").status_code == 429
    assert not get_user(client).is_authenticated


def test_the_calculators_pages_and_api_share_one_limit(client, table, settings):
    settings.ANON_RATE = (2, 90)
    assert client.get("/calculators/rating/").status_code == 200
    assert client.get("/api/v1/rules/odds/?dice=3d6&rating=9").status_code == 200
    refused = client.get("/calculators/encounter/")
    assert (refused.status_code, "Wait 2 minutes" in text(refused)) == (429, True)
    assert 60 < int(refused["Retry-After"]) <= 90
    assert client.get("/calculators/rating/", headers=HTMX).text.startswith("Too many tries")
    assert pages_as(table.gm).get("/calculators/rating/").status_code == 200


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_a_household_is_one_address(rf, one, other, same):
    assert (len({rate_limits.address_of(rf.get("/", REMOTE_ADDR=it)) for it in (one, other)}) == 1) is same


def test_old_counts_are_swept_away_and_none_holds_what_was_typed():
    sign_in("my secret")
    assert "SECRET" not in str(list(Tally.objects.values())).upper()
    wait(hours=1)
    rate_limits.SIGN_UPS.count("someone")
    assert Tally.objects.count() == 1


def test_connections_that_count_at_once_let_exactly_the_limit_through(transactional_db):
    def passes(_):
        try:
            rate_limits.Rate("test", 25, 60).count("someone")
        except TooOftenError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(passes, range(60))) == 25


def test_the_calculators_rate_is_read_at_start(monkeypatch):
    monkeypatch.setenv("MELESTRA_ANON_RATE", "30/hour")
    assert config.anon_rate() == (30, 3600)
    monkeypatch.setenv("MELESTRA_ANON_RATE", "many")
    with pytest.raises(HostingError, match="MELESTRA_ANON_RATE"):
        config.anon_rate()
