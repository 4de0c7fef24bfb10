import socket
from urllib.parse import quote

import pytest

from campaign.hosting import config, folders
from campaign.hosting.errors import HostingError
from tests.hosting.sites import only_line


def test_a_url_becomes_djangos_settings(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://gm:p%40ss%2F@db.example:6543/site?sslmode=require")
    database = config.database()
    parts = [database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["gm", "p@ss/", "db.example", "6543", "site"]
    assert database["OPTIONS"]["sslmode"] == "require"
    assert database["OPTIONS"]["pool"]["max_size"] >= config.THREADS_PER_WORKER


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "sqlite:///hunter2.db",
        "postgres://gm:hunter2@localhost",
        "postgres://gm:hunter2@localhost:port/site",
        "postgres://gm:a@hunter2@localhost/site",
        "postgres://gm:12/hunter2@localhost/site",
        "postgres://gm:hunter2%zz@localhost/site",
        "postgres://gm:hunter2%ff@localhost/site",
        "postgres://gm:hunter2@localhost/site?unknown=1",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(HostingError, match="DATABASE_URL must look like") as refusal:
        config.database()
    assert "hunter2" not in str(refusal.value)


def test_a_malformed_url_gets_one_line(make_site):
    site = make_site(DATABASE_URL="mysql://gm:hunter2@localhost/site")
    assert only_line(site.run("serve", "--port=0")).startswith("DATABASE_URL must look like")


def test_an_unreachable_database_gets_one_line_without_the_password(make_site):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        site = make_site(DATABASE_URL=f"postgres://gm:hunter2@127.0.0.1:{closed.getsockname()[1]}/site")
        line = only_line(site.run("serve", "--port=0"))
    assert line.startswith("Cannot reach the database in DATABASE_URL")
    assert "hunter2" not in line


@pytest.mark.slow
def test_with_a_url_and_a_key_the_site_needs_no_data_folder(site, make_site):
    site.serve()  # its cluster stands in for the outside server
    host = quote(str(folders.socket_folder(site.data)), safe="")
    outside = make_site(
        "unused", DATABASE_URL=f"postgres://melestra@{host}/postgres", MELESTRA_SECRET_KEY="given"
    )

    assert outside.serve().get("/healthz")[0] == 200
    assert outside.sql("SELECT current_database(), count(*) FROM django_session") == "postgres 0"
    assert not outside.data.exists()
