"""Two servers with a data folder each, on one database, behind nginx."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest

from campaign.hosting import schema
from tests.hosting.nginx import HOST, Nginx
from tests.hosting.outside import OutsidePostgres
from tests.hosting.sites import Site, wait_until
from tests.hosting.writers import Group, Writers, caught_mid_write, whole_encounters

pytestmark = pytest.mark.xdist_group("two_servers")

PASSWORD = "a long enough phrase"
SETTINGS = {
    "MELESTRA_URL": f"https://{HOST}",
    "MELESTRA_PROXIES": "127.0.0.1",
    "MELESTRA_DEMO_PASSWORD": PASSWORD,
}
WAITING = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"


@pytest.fixture(scope="module")
def sites(migrated_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("two")
    with OutsidePostgres(migrated_folder, folder / "database") as postgres:
        url = postgres.new_database()
        with (
            closing(Site(folder / "first", DATABASE_URL=url, **SETTINGS)) as first,
            closing(Site(folder / "second", DATABASE_URL=url, **SETTINGS)) as second,
        ):
            yield first, second


@pytest.fixture(scope="module")
def servers(sites):
    """Held at the migration lock until both are there, so that they really start at once."""
    with ThreadPoolExecutor() as threads, sites[0].connect() as connection:
        connection.execute("SELECT pg_advisory_lock(%s)", [schema.LOCK])
        starting = [threads.submit(site.serve, "--demo") for site in sites]
        wait_until(lambda: connection.execute(WAITING).fetchone() == (2,))
    return [server.result() for server in starting]


@pytest.fixture(scope="module")
def nginx(servers, tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"), [server.port for server in servers])
    yield nginx
    nginx.stop()


@pytest.fixture(scope="module")
def group(sites, servers):
    return Group.found_on(sites[0])


def answer(connection, method, path, body=None, **headers):
    with closing(connection):
        connection.request(method, path, body, {"Host": HOST, **headers})
        response = connection.getresponse()
        return response, response.read().decode()


def test_starting_at_once_migrates_once(sites, servers):
    with sites[0].connect() as connection:
        applied = connection.execute("SELECT app || '.' || name FROM django_migrations").fetchall()
    assert sorted(name for (name,) in applied) == sorted(schema.known())
    assert sorted("Demo accounts:" in server.output for server in servers) == [False, True]


def test_a_sign_in_through_nginx_holds_on_both(sites, servers, nginx):
    assert len({(site.data / "secret_key").read_text() for site in sites}) == 2
    plain, _ = answer(HTTPConnection("127.0.0.1", nginx.plain_port), "GET", "/rules/")
    assert plain.headers["Location"] == f"https://{HOST}/rules/"

    form, page = answer(nginx.connect(), "GET", "/account/sign-in/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    body = urlencode({"username": "gm", "password": PASSWORD, "csrfmiddlewaretoken": token})
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Origin": f"https://{HOST}",
        "Cookie": form.headers["Set-Cookie"].partition(";")[0],
    }
    signed_in, _ = answer(nginx.connect(), "POST", "/account/sign-in/", body, **headers)
    session = SimpleCookie("; ".join(signed_in.headers.get_all("Set-Cookie")))["sessionid"]
    assert session["secure"]

    headers = {"Cookie": f"sessionid={session.value}", "X-Forwarded-Proto": "https"}
    assert [server.get("/api/v1/me/", headers)[0] for server in servers] == [200, 200]


def test_a_change_through_one_reaches_a_stream_on_the_other(servers, nginx, group):
    for writing, streaming in (servers, reversed(servers)):
        with group.stream(streaming) as direct, group.stream(nginx) as proxied:
            assert group.plan(writing, f"through {writing.port}")[0] == 201
            assert direct.hears()
            assert proxied.hears()


@pytest.mark.slow
def test_killing_either_loses_nothing_and_the_other_carries_on(sites, servers, nginx, group):
    with Writers(group, nginx, count=6) as writers:
        for place, site in enumerate(sites):
            writers.save_more()
            with caught_mid_write(site), writers.paused:
                servers[place].stop(signal.SIGKILL)
            writers.save_more()
            with group.stream(nginx) as stream:
                assert stream.hears()
            servers[place] = site.serve(f"--port={servers[place].port}")

    assert set(writers.saved) <= whole_encounters(sites[0], group)
    # Only the writes that were under way on a server as it died.
    assert set(writers.refusals) == {502}
    assert len(writers.refusals) <= 2 * 6
