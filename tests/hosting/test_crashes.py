"""`kill -9` in the middle of writes, and a database that drops out."""

import json
import os
import signal
from contextlib import suppress

import pytest

from tests.hosting.sites import wait_until
from tests.hosting.writers import Group, Writers, caught_mid_write, whole_encounters

OUT = "The site cannot reach its database just now. Please try again in a moment."


def kill_postgres(site):
    """Every process of it, so that none gets to tidy up."""
    with site.connect() as connection:
        children = [pid for (pid,) in connection.execute("SELECT pid FROM pg_stat_activity")]
    for pid in (site.postgres_pid(), *children):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@pytest.mark.slow
def test_killing_the_server_or_postgres_or_both_loses_no_saved_write(played, group):
    server = played.serve()
    port = f"--port={server.port}"
    with Writers(group, server) as writers:

        def recovers():
            writers.save_more()
            assert set(writers.saved) <= whole_encounters(played, group)
            with group.stream(server) as stream:
                assert stream.hears()

        recovers()
        with caught_mid_write(played):
            server.stop(signal.SIGKILL)
        server = played.serve(port)
        recovers()

        # The server stays up, and starts Postgres again by itself.
        for kill in (kill_postgres, lambda site: os.kill(site.postgres_pid(), signal.SIGKILL)):
            with caught_mid_write(played):
                kill(played)
            recovers()

        with caught_mid_write(played):
            server.process.send_signal(signal.SIGSTOP)
            kill_postgres(played)
            server.stop(signal.SIGKILL)
        server = played.serve(port)
        recovers()

    assert set(writers.refusals) == {503}
    assert (played.data / "postgres.log").read_text().count("automatic recovery in progress") == 3
    assert server.stop() == 0
    assert not played.postgres_is_running()


@pytest.mark.slow
def test_while_an_outside_database_is_down_every_answer_says_so(outside_postgres, make_site):
    site = make_site(DATABASE_URL=outside_postgres.new_database())
    server = site.serve()
    group = Group.found_on(site)
    assert group.plan(server, "before")[0] == 201

    with group.stream(server) as stream:
        outside_postgres.stop()
        assert stream.next_event() is None  # which has the page say so, and reconnect
    wait_until(lambda: server.get("/")[0] == 503)
    assert server.get("/healthz")[0] == 503
    assert OUT in server.get("/")[1]
    assert "אין לאתר גישה למסד הנתונים" in server.get("/", {"Accept-Language": "he"})[1]
    assert server.get("/", {"HX-Request": "true"}) == (503, OUT)
    assert group.plan(server, "meanwhile") == (503, json.dumps({"detail": OUT}))

    outside_postgres.start()
    wait_until(lambda: server.get("/healthz")[0] == 200)
    with group.stream(server) as stream:
        assert group.plan(server, "after")[0] == 201
        assert stream.hears()
    assert whole_encounters(site, group) == {"before", "after"}
