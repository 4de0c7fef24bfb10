"""A request that waits for its campaign holds no thread. Here the test holds the lock, as a command would."""

import json
from contextlib import contextmanager

import pytest
from django.db import transaction

from campaign.accounts.models import User
from campaign.campaigns import access, services
from campaign.campaigns.models import PLAYER
from campaign.characters.services import change_character
from campaign.gateway import locks
from tests.conftest import PASSWORD
from tests.gateway.wire import Request, headers_of
from tests.hosting.sites import wait_until
from tests.pages import HTMX

JSON = "application/json"


@contextmanager
def locked(table):
    with transaction.atomic():
        access.lock(table.campaign.pk)
        yield


def in_line(served, count):
    wait_until(lambda: sum(it.length for it in served.gateway.lines._lines.values()) == count)


@pytest.fixture
def tap(table):
    """The arguments of a request that adds one to Kariol's counter."""
    change_character(table.gm, table.kariol, {"counters": [{"name": "Gold", "value": 0}]})
    path = table.page(f"characters/{table.kariol.pk}/count/")
    return "POST", path, headers_of(table.player.user) | HTMX, {"counter": "Gold", "step": 1}


def gold(table):
    table.kariol.refresh_from_db()
    return table.kariol.counters[0]["value"]


def test_waiting_writers_hold_no_thread_and_each_acts_once(served, table, tap):
    gm, outsider = headers_of(table.gm.user), headers_of(table.outsider.user)
    name = json.dumps({"name": "Renamed"}).encode()
    with locked(table):
        waiting = [served.send(*tap) for _ in range(8)]
        waiting += [
            served.send("PATCH", table.api(), gm, name, kind=JSON),
            served.send("GET", table.api("export/"), gm),
        ]
        in_line(served, 10)
        theirs = f"/api/v1/campaigns/{table.outsider.campaign_id}/"
        assert served.send("PATCH", theirs, outsider, name, kind=JSON).answer()[0] == 200
        assert served.send("GET", table.page(), gm).answer()[0] == 200
        assert gold(table) == 0
    assert all(it.answer()[0] < 300 for it in waiting)
    assert gold(table) == 8
    # The last in line leaves it after its answer is sent.
    wait_until(lambda: not served.gateway.lines._lines)


@pytest.mark.slow
def test_it_holds_across_workers(real_site, table, tap):
    outsider = headers_of(table.outsider.user)
    with locked(table):
        waiting = [Request(real_site.port, *tap) for _ in range(40)]
        for _ in range(10):
            assert Request(real_site.port, "GET", "/", outsider).answer()[0] == 200
    assert all(it.answer()[0] < 300 for it in waiting)
    assert gold(table) == 40


def test_a_stranger_is_not_kept_waiting_by_a_campaign_that_is_not_theirs(served, table):
    headers = headers_of(table.outsider.user)
    with locked(table):
        assert served.send("DELETE", table.api(), headers).answer()[0] == 404


@pytest.mark.parametrize("limit", ["PATIENCE", "MOST_WAITING"])
def test_past_a_limit_the_writer_is_told_to_try_again(served, table, tap, monkeypatch, limit):
    monkeypatch.setattr(locks, limit, 0)
    with locked(table):
        request = served.send(*tap)
        status, text = request.answer()
    assert (status, request.response.headers["Retry-After"]) == (503, "5")
    assert "nothing was saved" in text
    assert gold(table) == 0


def test_a_newcomer_who_signs_up_meanwhile_gets_one_account_and_joins(served, table):
    path = f"/join/{services.invite(table.gm, PLAYER).code}/"
    with locked(table):
        request = served.send(
            "POST", path, headers_of(), {"username": "dana", "password1": PASSWORD, "password2": PASSWORD}
        )
        in_line(served, 1)
        assert served.is_well()
    assert request.answer()[0] == 302
    assert access.memberships(User.objects.get(username="dana")).get().campaign == table.campaign


def test_those_who_wait_for_a_deletion_find_nothing(served, table, tap):
    gm, outsider = headers_of(table.gm.user), headers_of(table.outsider.user)
    code = services.invite(table.gm, PLAYER).code
    with locked(table):
        waiting = [
            served.send(*tap),
            served.send("GET", table.api("export/"), gm),
            served.send("POST", f"/join/{code}/", outsider),
        ]
        in_line(served, 3)
        services.delete_campaign(table.gm)
    assert [it.answer()[0] for it in waiting] == [404] * 3
