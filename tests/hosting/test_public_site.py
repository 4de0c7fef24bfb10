"""The settings of a public site, on a real server."""

import re
import shlex
from urllib.parse import quote

import pytest

from benchmarks.site import Client
from campaign.hosting import config, mail
from campaign.hosting.errors import HostingError
from tests.conftest import PASSWORD
from tests.hosting.sites import Site
from tests.mail import SECRET, USER, mail_server

SITE = "http://table.example"


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://mail.example", 587, True, False),
        ("smtps://mail.example", 465, False, True),
        ("smtp://localhost:25", 25, False, False),
        ("smtp+plain://relay", 25, False, False),
    ],
)
def test_mail_is_encrypted_unless_it_stays_here_or_the_host_says_so(monkeypatch, url, port, starttls, tls):
    monkeypatch.setenv("MELESTRA_SMTP_URL", url)
    read = mail.settings(SITE)
    assert (read["EMAIL_PORT"], read["EMAIL_USE_TLS"], read["EMAIL_USE_SSL"]) == (port, starttls, tls)


@pytest.mark.parametrize(
    ("url", "site"),
    [("me:hush@mail.example", SITE), ("smtp://me:hush/2@mail.example", SITE), ("smtp://me:hush@a", "")],
)
def test_a_wrong_mail_setting_is_refused_without_its_password(monkeypatch, url, site):
    monkeypatch.setenv("MELESTRA_SMTP_URL", url)
    with pytest.raises(HostingError, match="MELESTRA_") as refused:
        mail.settings(site)
    assert "hush" not in str(refused.value)


def test_a_misspelt_sign_up_setting_does_not_leave_the_site_open(monkeypatch):
    monkeypatch.setenv("MELESTRA_SIGN_UP", "closd")
    with pytest.raises(HostingError, match="open, invitation or closed"):
        config.sign_up()


def test_a_host_makes_the_first_admin_as_told_and_the_admin_resets_a_password_by_mail(site):
    with mail_server() as inbox:
        site.environment |= {
            "MELESTRA_URL": SITE,
            "MELESTRA_SIGN_UP": "closed",
            "MELESTRA_SMTP_URL": f"smtp://{USER}:{quote(SECRET, safe='')}@127.0.0.1:{inbox.port}",
        }
        server = site.serve()
        told = Site(site.data, shlex.split(re.search("To make one: (.*)", server.output)[1]))
        told.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
        made = told.run("--no-input", "--username=דנה", "--email=dana@table.example")
        assert made.returncode == 0, made.stderr
        assert server.get("/account/sign-up/")[0] == 403

        browser = Client(server.port)
        browser.request("GET", "/account/forgot/")
        browser.submit("/account/forgot/", {"who": "דנה"})
    [letter] = inbox
    assert letter["From"] == "melestra@table.example"
    link = re.search(rf"{SITE}(\S+)", letter.get_content())[1]
    browser.submit(link, dict.fromkeys(("new_password1", "new_password2"), "quite another phrase"))
    assert b"/admin/accounts/user/" in browser.request("GET", "/admin/")


@pytest.mark.slow
def test_two_servers_share_one_limit_and_postgres_logs_no_values(site):
    site.environment["MELESTRA_ANON_RATE"] = "3/day"
    servers = [site.serve(), site.serve()]
    assert [it.get("/calculators/rating/")[0] for it in servers * 2] == [200, 200, 200, 429]

    site.run(
        "shell", "-c", "for _ in 1, 2: Tally.objects.create(key='hush', count=1, ends_at='2030-01-01T00:00Z')"
    )
    log = (site.data / "postgres.log").read_text()
    assert ("accounts_tally_key_key" in log, "hush" in log) == (True, False)
