import http.client

import pytest

from campaign.hosting import config
from campaign.hosting.errors import HostingError
from tests.hosting.sites import PATIENCE

HOST = {"Host": "table.example"}


def answer(server, path, headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://Table.Example/", "https://table.example", "table.example"),
        ("https://table.example:443", "https://table.example", "table.example"),
        ("http://table.example:8080", "http://table.example:8080", "table.example"),
        ("http://[::1]:8080", "http://[::1]:8080", "[::1]"),
        ("https://שולחן.example", "https://xn--9dbeon0c.example", "xn--9dbeon0c.example"),
    ],
)
def test_the_address_is_read_as_a_browser_writes_it(monkeypatch, given, origin, host):
    monkeypatch.setenv("MELESTRA_URL", given)
    assert config.site_url() == origin
    assert config.allowed_hosts() == [*config.LOOPBACK_HOSTS, host]


@pytest.mark.parametrize(
    "given",
    ["table.example", "https://", "https://*", "https://.example", "https://a.example/b", "http://a:b"],
)
def test_a_malformed_address_is_refused(monkeypatch, given):
    monkeypatch.setenv("MELESTRA_URL", given)
    with pytest.raises(HostingError, match="MELESTRA_URL"):
        config.site_url()


def test_a_proxy_is_named_by_address(monkeypatch):
    monkeypatch.setenv("MELESTRA_PROXIES", "nginx")
    with pytest.raises(HostingError, match=r"MELESTRA_PROXIES.*nginx"):
        config.proxies()


def test_an_https_site_passes_the_deployment_checks_and_keeps_to_https(site):
    site.environment["MELESTRA_URL"] = "https://table.example"
    checked = site.run("check", "--deploy", "--fail-level=WARNING")
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr

    server = site.serve()
    assert server.get("/healthz")[0] == 200
    assert answer(server, "/rules/", HOST).headers["Location"] == "https://table.example/rules/"
    page = answer(server, "/account/sign-in/", {**HOST, "X-Forwarded-Proto": "https"})
    assert page.status == 200
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("proxies", "statuses"), [("", [200, 429, 429]), ("127.0.0.1", [200, 200, 429])], ids=["forged", "proxy"]
)
def test_only_a_named_proxy_can_say_who_is_calling(site, proxies, statuses):
    site.environment |= {"MELESTRA_PROXIES": proxies, "MELESTRA_ANON_RATE": "1/day"}
    server = site.serve()
    # In the last, the visitor wrote the first address and the proxy added the true one.
    callers = ["127.0.0.2", "127.0.0.3", "127.0.0.4, 127.0.0.2"]
    odds = "/api/v1/rules/odds/?dice=3d6&rating=10"
    assert [server.get(odds, {"X-Forwarded-For": caller})[0] for caller in callers] == statuses
