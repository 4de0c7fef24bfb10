"""The settings that differ between hosts. Reading them writes nothing and starts nothing."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psycopg
from psycopg.conninfo import conninfo_to_dict

from campaign.hosting import folders, secret
from campaign.hosting.errors import HostingError

LOOPBACK_HOSTS = (".localhost", "127.0.0.1", "[::1]")
# Not a setting: how `serve` tells its workers the name that it listens on.
LISTENING_ON = "_MELESTRA_LISTENING_ON"
THREADS_PER_WORKER = 8
DATABASE_WAIT_SECONDS = 5
# Without these, a request whose database has vanished from the network holds its thread for hours.
_SILENCE = {"keepalives_idle": 5, "keepalives_interval": 5, "keepalives_count": 2, "tcp_user_timeout": 15_000}


def secret_key() -> str:
    # Tools that only import the settings sign nothing, so a passing key serves them.
    return secret.read() or secret.generate()


def site_url() -> str:
    """The site's public address as a browser writes its origin, or nothing if it has none."""
    given = os.environ.get("MELESTRA_URL", "").strip()
    if not given:
        return ""
    malformed = HostingError("MELESTRA_URL must look like https://melestra.example.org, with no path.")
    try:
        parts = urlsplit(given)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise malformed from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in ("http", "https") or extras or not re.fullmatch(r"[a-z\d:][a-z\d.:-]*", host):
        raise malformed
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, 443 if parts.scheme == "https" else 80) else f"{origin}:{port}"


def allowed_hosts() -> list[str]:
    if url := site_url():
        return [*LOOPBACK_HOSTS, re.sub(r":\d+$", "", urlsplit(url).netloc)]
    return [*LOOPBACK_HOSTS, *os.environ.get(LISTENING_ON, "").split()]


def proxies() -> list[str]:
    """The networks that are believed when they say whom they forward for."""
    try:
        named = os.environ.get("MELESTRA_PROXIES", "").replace(",", " ").split()
        return [str(ipaddress.ip_network(name)) for name in named]
    except ValueError as error:
        raise HostingError(
            f"MELESTRA_PROXIES takes addresses or networks, such as 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def sign_up() -> str:
    given = os.environ.get("MELESTRA_SIGN_UP", "").strip().lower() or "open"
    if given not in ("open", "invitation", "closed"):
        raise HostingError(f"MELESTRA_SIGN_UP is {given!r}. Use open, invitation or closed.")
    return given


def anon_rate() -> tuple[int, int]:
    """How many calculations, in how many seconds."""
    given = os.environ.get("MELESTRA_ANON_RATE", "").strip() or "600/min"
    if not (parts := re.fullmatch(r"(\d+)/([smhd])[a-z]*", given)):
        raise HostingError(
            f"MELESTRA_ANON_RATE is {given!r}. Write it as 600/min, per sec, min, hour or day."
        )
    return int(parts[1]), {"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}[parts[2]]


def megabytes(name: str, usual: int) -> int:
    given = os.environ.get(name, "").strip() or str(usual)
    if not re.fullmatch(r"[0-9]{1,9}", given):
        raise HostingError(f"{name} is {given!r}. Give a whole number of megabytes, such as {usual}.")
    return int(given)


def database_url() -> str:
    return os.environ.get("DATABASE_URL", "").strip()


def private_connection(data: Path) -> dict[str, Any]:
    return {
        "host": str(folders.socket_folder(data)),
        "port": "5432",
        "user": "melestra",
        "dbname": "melestra",
    }


def outside_connection(url: str) -> dict[str, Any]:
    # Never quote the address or the parser's complaint: either may hold the password.
    malformed = HostingError(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, "
        "with characters such as @ / % percent-encoded."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise malformed
    try:
        parts = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except (psycopg.Error, UnicodeError):
        raise malformed from None
    name = parts.get("dbname", "")
    # A bare @ or / in a password pushes the rest of it into these, and errors quote them.
    if not name or "@" in name + parts.get("host", "") or not re.fullmatch(r"[\d,]*", parts.get("port", "")):
        raise malformed
    # The name that Postgres's image knows it by, so that deploy/compose.yaml need not copy it.
    if (password := os.environ.get("POSTGRES_PASSWORD")) and "PGPASSWORD" not in os.environ:
        parts.setdefault("password", password)
    return parts


def connection() -> dict[str, Any]:
    """Arguments for `psycopg.connect`, for a connection outside Django's pool."""
    url = database_url()
    parts = _SILENCE | outside_connection(url) if url else private_connection(folders.data_folder())
    return {"connect_timeout": DATABASE_WAIT_SECONDS, **parts, "client_encoding": "UTF8"}


def database() -> dict[str, Any]:
    parts = connection()
    pool = {"min_size": 1, "max_size": 2 * THREADS_PER_WORKER, "timeout": DATABASE_WAIT_SECONDS}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": parts.pop("dbname"),
        "USER": parts.pop("user", ""),
        "PASSWORD": parts.pop("password", ""),
        "HOST": parts.pop("host", ""),
        "PORT": parts.pop("port", ""),
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {**parts, "pool": pool},
    }
