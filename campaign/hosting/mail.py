"""Reads the mail server's settings.

Not with django-environ or dj-email-url: to both, smtp:// means no encryption, and smtps:// means STARTTLS.
"""

import os
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from campaign.hosting.errors import HostingError

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def settings(site_url: str) -> dict[str, Any]:
    """By Django's names; none if the site sends no mail."""
    if not (given := os.environ.get("MELESTRA_SMTP_URL", "").strip()):
        return {}
    # Never quote the address: it holds the password.
    malformed = HostingError(
        "MELESTRA_SMTP_URL must look like smtp://USER:PASSWORD@HOST:PORT, "
        "with characters such as @ / % percent-encoded."
    )
    try:
        parts = urlsplit(given)
        usual_port, port = _PORTS[parts.scheme], parts.port
    except (ValueError, KeyError):
        raise malformed from None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise malformed
    if not site_url:
        # Built from a request's Host header, a link could lead to whoever asked for it.
        raise HostingError("Mail needs MELESTRA_URL too, for the links that it holds.")
    sender = os.environ.get("MELESTRA_MAIL_FROM", "").strip() or f"melestra@{urlsplit(site_url).hostname}"
    if "@" not in parseaddr(sender)[1]:
        raise HostingError("MELESTRA_MAIL_FROM must look like Melestra <melestra@example.org>.")
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port or usual_port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp" and parts.hostname not in _THIS_MACHINE,
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "DEFAULT_FROM_EMAIL": sender,
    }
