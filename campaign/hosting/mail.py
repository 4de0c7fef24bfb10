"""Reads the mail server's settings.

Not with django-environ or dj-email-url: to both, smtp:// means no encryption, and smtps:// means STARTTLS.
"""

import os
from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from campaign.hosting.errors import HostingError

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    starttls: bool
    tls: bool
    sender: str


def server(site_url: str) -> MailServer | None:
    given = os.environ.get("MELESTRA_SMTP_URL", "").strip()
    if not given:
        return None
    # Never quote the address: it holds the password.
    malformed = HostingError(
        "MELESTRA_SMTP_URL must look like smtp://USER:PASSWORD@HOST:PORT, "
        "with characters such as @ / % percent-encoded."
    )
    try:
        parts = urlsplit(given)
        port = parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        raise malformed from None
    if (
        parts.scheme not in _PORTS
        or not parts.hostname
        or parts.path.strip("/")
        or parts.query
        or parts.fragment
    ):
        raise malformed
    if not site_url:
        # Built from a request's Host header, a link could lead to whoever asked for it.
        raise HostingError("Mail needs MELESTRA_URL too, for the links that it holds.")
    sender = os.environ.get("MELESTRA_MAIL_FROM", "").strip() or f"melestra@{urlsplit(site_url).hostname}"
    if "@" not in parseaddr(sender)[1]:
        raise HostingError("MELESTRA_MAIL_FROM must look like Melestra <melestra@example.org>.")
    return MailServer(
        host=parts.hostname,
        port=port,
        user=unquote(parts.username or ""),
        password=unquote(parts.password or ""),
        starttls=parts.scheme == "smtp" and parts.hostname not in _THIS_MACHINE,
        tls=parts.scheme == "smtps",
        sender=sender,
    )
