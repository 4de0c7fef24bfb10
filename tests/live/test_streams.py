"""Streams from real server processes."""

import os
import signal
from contextlib import ExitStack, closing

import pytest
from django.db import connection

from campaign import live
from campaign.accounts.services import make_token
from campaign.campaigns import services as campaigns
from campaign.characters import services
from tests.conftest import api_as, pages_as
from tests.hosting.sites import wait_until
from tests.live.listener import Listener


@pytest.fixture
def listen(table):
    with ExitStack() as stack:

        def listen(site, member, prefix="", **headers):
            if member:
                headers["Cookie"] = f"sessionid={pages_as(member).cookies['sessionid'].value}"
            return stack.enter_context(closing(Listener(site, prefix + table.api("events/"), headers)))

        yield listen


def listen_connections(action="pid"):
    ours = "application_name = 'melestra live' AND datname = current_database()"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {action} FROM pg_stat_activity WHERE {ours}")
        return cursor.fetchall()


def test_a_change_reaches_streams_on_both_workers_and_ctrl_c_ends_them_at_once(real_site, table, listen):
    streams = []

    def on_both_workers():
        streams.append(listen(real_site, table.player))
        return len(streams) >= 6 and len(listen_connections()) == 2

    wait_until(on_both_workers)
    api_as(table.gm).patch(table.api(f"characters/{table.kariol.pk}/"), {"exhaustion": "light"})
    assert all(stream.hears() for stream in streams)

    os.killpg(real_site.server.process.pid, signal.SIGINT)
    # A stream that had to be cut off would raise here, for want of its last chunk.
    assert [stream.response.read().strip(b":\n") for stream in streams] == [b""] * len(streams)
    assert real_site.server.process.wait() == 0


def test_streams_are_for_members_and_end_with_their_role(make_real_site, table, listen):
    site = make_real_site(workers=1)
    assert listen(site, None).status == 401
    assert listen(site, table.outsider).status == 404
    campaigns.set_role(table.gm, table.other_player, "gm")
    by_token = listen(site, None, Authorization=f"Token {make_token(table.gm.user, 'test')[1]}")
    player, second_gm = listen(site, table.player), listen(site, table.other_player)
    looking_on = listen(site, table.other_player, prefix=f"/as/{table.player.pk}")

    # Had the secret sent the players' streams anything, they would give it before their end.
    services.add_condition(table.gm, table.kariol, name="Hex", hidden=True)
    assert by_token.hears()
    assert second_gm.hears()
    with live.batched():
        campaigns.set_role(table.gm, table.other_player, "player")
        campaigns.remove(table.gm, table.player)
    assert [it.next_event() for it in (player, second_gm, looking_on)] == [None] * 3
    assert by_token.hears()
    assert listen(site, table.player).status == 404
    assert len(listen_connections()) == 1


def test_streams_come_back_when_postgres_has_dropped_the_listener(make_real_site, table, listen):
    site = make_real_site(workers=1)
    before = listen(site, table.player)
    listen_connections("pg_terminate_backend(pid)")
    assert before.next_event() is None

    after = listen(site, table.player)
    services.add_book_condition(table.gm, table.kariol, "curse")
    assert after.hears()


def test_with_no_stream_server_the_answer_just_ends(table):
    answer = api_as(table.player).get(table.api("events/"), headers={"Accept": "text/event-stream"})
    assert (answer.status_code, answer["Content-Type"]) == (200, "text/event-stream")
    assert answer.content == b"retry: 30000\n\n"
