"""Mail through a real server on loopback: each kind of encryption, and each kind of login."""

import ssl
import subprocess

import pytest

from campaign import settings as released
from campaign.accounts.models import User
from tests.hosting.sites import installed
from tests.mail import SECRET, USER, mail_server
from tests.pages import text

HEBREW = "סיסמה é$"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("smtp") / "both.pem"
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    command = f"req -x509 {key} -subj /CN=mail -addext subjectAltName=IP:127.0.0.1".split()
    subprocess.run(
        [installed("openssl"), *command, "-keyout", path, "-out", path], check=True, capture_output=True
    )
    return path


@pytest.fixture
def ask(client, settings, certificate, monkeypatch):
    User.objects.create_user("noa", "noa@table.example")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)

    def ask(encryption, secret=SECRET, typed=None, **options):
        options |= {"starttls": {"tls_context": context}, "tls": {"ssl_context": context}}.get(encryption, {})
        with mail_server(secret, **options) as inbox:
            settings.EMAIL_BACKEND, settings.SENDS_MAIL = released.EMAIL_BACKEND, True
            settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
            settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = USER, typed or secret
            settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL = "starttls" in encryption, encryption == "tls"
            return text(client.post("/account/forgot/", {"who": "noa"})), inbox

    return ask


@pytest.mark.parametrize("secret", [SECRET, HEBREW])
@pytest.mark.parametrize("encryption", ["none", "starttls", "tls"])
def test_mail_arrives(ask, encryption, secret):
    page, inbox = ask(encryption, secret)
    assert "on its way" in page
    assert [it["To"] for it in inbox] == ["noa@table.example"]
    assert inbox.encrypted is (encryption != "none")


@pytest.mark.parametrize("lacking", ["PLAIN", "LOGIN"])
def test_either_way_of_logging_in_takes_a_hebrew_password(ask, lacking):
    assert len(ask("starttls", HEBREW, auth_exclude_mechanism=[lacking])[1]) == 1


def test_a_wrong_hebrew_password_is_reported_and_not_logged(ask, caplog):
    page, inbox = ask("starttls", typed=HEBREW)
    assert ("could not be sent" in page, inbox) == (True, [])
    assert ("SMTPAuthenticationError" in caplog.text, "סיסמה" in caplog.text) == (True, False)


@pytest.mark.parametrize(
    ("encryption", "cause"),
    [("starttls", "CERTIFICATE_VERIFY"), ("tls", "CERTIFICATE_VERIFY"), ("starttls not offered", "STARTTLS")],
)
def test_a_server_that_cannot_be_trusted_gets_nothing(ask, monkeypatch, caplog, encryption, cause):
    monkeypatch.delenv("SSL_CERT_FILE")
    page, inbox = ask(encryption)
    assert ("could not be sent" in page, inbox) == (True, [])
    assert cause in caplog.text
