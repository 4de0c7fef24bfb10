import os
import signal
import socket

import pytest

from tests.hosting.sites import only_line, wait_until

PHONE = {"Host": "192.168.1.20:8000"}


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def test_a_command_shares_the_servers_database_and_sigterm_stops_both(site):
    server = site.serve()
    assert server.get("/healthz") == (200, "ok\n")
    assert server.get("/healthz", PHONE)[0] == 400
    postgres = site.postgres_pid()

    assert site.sql("SELECT 1") == "1"
    assert site.postgres_pid() == postgres

    assert server.stop(signal.SIGTERM) == 0
    assert not site.postgres_is_running()


def test_ctrl_c_stops_workers_that_serve_other_devices(site):
    server = site.serve("--host=0.0.0.0", "--workers=2")
    assert server.get("/healthz", PHONE)[0] == 200

    os.killpg(server.process.pid, signal.SIGINT)  # a terminal signals the whole group
    assert server.process.wait() == 0
    assert is_free(server.port)
    assert not site.postgres_is_running()


@pytest.fixture
def as_from_a_terminal():
    """Under nohup a server inherits SIGHUP as ignored, and rightly leaves it so. No handler is inherited."""
    before = signal.signal(signal.SIGHUP, lambda *_: None)
    yield
    signal.signal(signal.SIGHUP, before)


def test_a_public_address_replaces_the_wildcard(site, as_from_a_terminal):
    site.environment["MELESTRA_URL"] = "http://table.example"
    server = site.serve("--host=0.0.0.0")
    assert server.get("/healthz", {"Host": "table.example"})[0] == 200
    assert server.get("/healthz", PHONE)[0] == 400

    assert server.stop(signal.SIGHUP) == 0
    assert not site.postgres_is_running()


@pytest.mark.slow
def test_a_killed_server_frees_its_port_and_the_next_command_stops_postgres(site):
    server = site.serve("--workers=2")
    assert server.get("/healthz")[0] == 200
    server.stop(signal.SIGKILL)
    wait_until(lambda: is_free(server.port))
    assert site.postgres_is_running()

    assert site.sql("SELECT 1") == "1"
    assert not site.postgres_is_running()


def test_a_busy_port_is_refused_before_postgres_is_made(make_site):
    site = make_site()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in only_line(site.run("serve", f"--port={port}"))
    assert not (site.data / "postgres").exists()


@pytest.mark.parametrize("option", ["--port=70000", "--workers=0"])
def test_an_option_out_of_range_is_named(make_site, option):
    assert option.partition("=")[0] in only_line(make_site().run("serve", option))


def test_a_server_deletes_the_sign_ins_and_receipts_that_have_expired(site):
    rows = "('old', '', now() - interval '1 day'), ('live', '', now() + interval '1 day')"
    site.sql(f"INSERT INTO django_session (session_key, session_data, expire_date) VALUES {rows} RETURNING 1")
    site.sql(f"INSERT INTO idempotency_receipt (id, sealed_answer, expires_at) VALUES {rows} RETURNING 1")
    site.sql(
        "INSERT INTO idempotency_receipt (id, user_id, sealed_answer, expires_at) "
        "SELECT n, 7, '', now() + n * interval '1 minute' FROM generate_series(1, 2003) n RETURNING 1"
    )
    site.serve()
    left = "SELECT session_key FROM django_session UNION ALL SELECT id FROM idempotency_receipt"
    kept = sorted(["live", "live", *map(str, range(4, 2004))])
    with site.connect() as connection:
        wait_until(lambda: sorted(it for (it,) in connection.execute(left)) == kept)
