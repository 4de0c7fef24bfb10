"""`melestra` and manage.py: Django's commands, each with the database that it needs."""

import io
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType

import django
import psycopg
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands
from django.utils import translation

from campaign.hosting import database, secret, upgrade
from campaign.hosting.errors import HostingError, one_line

WITHOUT_DATABASE = {
    "check",
    "collectstatic",
    "compilemessages",
    "diffsettings",
    "findstatic",
    "help",
    "makemessages",
    "makemigrations",
    "spectacular",
    "startapp",
    "version",
}
# These show, save or change the database as it stands.
WITHOUT_MIGRATING = {"backup", "dbshell", "migrate", "showmigrations", "sqlmigrate"}
OPENS_ITS_OWN = {"restore", "serve"}


def main() -> None:
    # Not setdefault: the variable may be left over from another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.settings"
    for stream in (sys.stdout, sys.stderr):
        # Names are often Hebrew, whatever the locale of a cron job or a container.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    signal.signal(signal.SIGTERM, _unwind)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        with _prepared_for(sys.argv[1:]), translation.override("en"):
            execute_from_command_line(sys.argv)
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        sys.exit(128 + signal.SIGPIPE)
    except (HostingError, OSError, psycopg.OperationalError) as error:
        sys.exit(one_line(error))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _unwind(number: int, frame: FrameType | None) -> None:
    """Leave by an exception, so that Postgres is stopped on the way out."""
    raise SystemExit(128 + number)


@contextmanager
def _prepared_for(arguments: list[str]) -> Iterator[None]:
    name = arguments[0] if arguments else "help"
    if name in WITHOUT_DATABASE or name.startswith("-") or {"-h", "--help"} & set(arguments):
        _expect_no_database()
        django.setup()
        yield
        return
    secret.ensure()
    django.setup()
    if name in OPENS_ITS_OWN or name not in get_commands():
        yield
        return
    with database.available():
        if name not in WITHOUT_MIGRATING:
            upgrade.prepare()
        with upgrade.by_hand(arguments[1:]) if name == "migrate" else nullcontext():
            yield


def _expect_no_database() -> None:
    """makemigrations looks at the database if it can. Let it give up at once, and quietly."""
    del settings.DATABASES["default"]["OPTIONS"]["pool"]
    warnings.filterwarnings("ignore", "Got an error checking a consistent migration history")
