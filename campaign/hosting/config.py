"""The settings that differ between hosts. Reading them writes nothing and starts nothing."""

import os
import re
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from campaign.hosting import folders, secret
from campaign.hosting.errors import HostingError

LOOPBACK_HOSTS = (".localhost", "127.0.0.1", "[::1]")
THREADS_PER_WORKER = 8
DATABASE_WAIT_SECONDS = 5


def secret_key() -> str:
    # Tools that only import the settings sign nothing, so a passing key serves them.
    return secret.read() or secret.generate()


def named_hosts() -> list[str]:
    return os.environ.get("MELESTRA_ALLOWED_HOSTS", "").replace(",", " ").split()


def allowed_hosts() -> list[str]:
    return [*LOOPBACK_HOSTS, *named_hosts()]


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
    return parts


def connection() -> dict[str, Any]:
    """Arguments for `psycopg.connect`, for a connection outside Django's pool."""
    url = database_url()
    parts = outside_connection(url) if url else private_connection(folders.data_folder())
    return {"connect_timeout": DATABASE_WAIT_SECONDS, **parts}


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
