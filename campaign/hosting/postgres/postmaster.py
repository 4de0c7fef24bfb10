"""Starts and stops a cluster's server process. Callers take turns: see `cluster`."""

import os
import signal
import stat
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psycopg
from psycopg import sql

from campaign.hosting import config, folders, locks
from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres import binaries, initdb
from campaign.hosting.postgres.account import Account

PATIENCE_SECONDS = 120
POLL_SECONDS = 0.02


class Postmaster:
    def __init__(self, data: Path, *, durable: bool) -> None:
        self.data = data
        self.durable = durable
        self.home = folders.postgres_folder(data)
        self.cluster = self.home / "data"
        self.sockets = folders.socket_folder(data)
        self.log = data / "postgres.log"
        # Every Postgres process inherits this lock, so it tells whether any is alive. A process id
        # cannot: it may be a zombie's, or a stranger's after a reboot. The file holds the id.
        self.alive = data / "postgres.lock"
        self.connection = config.private_connection(data)
        self._child: subprocess.Popen[str] | None = None

    def is_running(self) -> bool:
        return locks.is_held(self.alive)

    def programs(self) -> Path:
        version = self.cluster / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return binaries.find(Account.for_folder(self.home), self.data, major)

    def ensure_running(self) -> None:
        started = False
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            if not self.is_running():
                if started:
                    raise HostingError(f"Postgres did not start: {self._last_complaint()} (see {self.log}).")
                self._start()
                started = True
                deadline = time.monotonic() + PATIENCE_SECONDS
            try:
                return self._ensure_database()
            except psycopg.OperationalError as error:
                if time.monotonic() > deadline:
                    raise HostingError(
                        f"Postgres does not answer: {one_line(error)} (see {self.log})."
                    ) from error
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        if self.is_running():
            with suppress(ProcessLookupError):
                os.kill(int(self.alive.read_text()), signal.SIGINT)  # Postgres's "fast" shutdown
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.is_running():
            if time.monotonic() > deadline:
                raise HostingError(f"Postgres has not stopped (see {self.log}).")
            time.sleep(POLL_SECONDS)
        if self._child:
            self._child.wait()
        if self.sockets != self.home:
            with suppress(OSError):
                self.sockets.rmdir()

    def _start(self) -> None:
        account = Account.for_folder(self.home)
        programs = self.programs()
        account.claim(self.home)
        if not self.cluster.exists():
            initdb.create(self.cluster, programs, account, user=self.connection["user"], durable=self.durable)
        if self.sockets != self.home:
            self._claim_shared_socket_folder(account)
        self._clear_after_crash()
        with (
            account.route_to(self.home) as route,
            locks.hold(self.alive) as alive,
            open(self.log, "ab", opener=folders.open_private) as log,
        ):
            sockets = str(route.path if self.sockets == self.home else self.sockets)
            settings = {
                "listen_addresses": "",
                # A failed statement and its row may hold a session's key or an invitation's code.
                "log_min_error_statement": "panic",
                "log_error_verbosity": "terse",
                "port": self.connection["port"],
                "unix_socket_directories": '"{}"'.format(sockets.replace('"', '""')),
                "fsync": "on" if self.durable else "off",
            }
            options = [f"--{name}={value}" for name, value in settings.items()]
            self._child = subprocess.Popen(
                [programs / "postgres", "-D", route.path / self.cluster.name, *options],
                stdout=log,
                stderr=log,
                pass_fds=(alive.fileno(), *route.descriptors),
                start_new_session=True,  # Ctrl-C must not reach it while others still use it
                **account.process_options(),
            )
            try:
                alive.truncate(0)
                alive.write(str(self._child.pid))
                alive.flush()
            except OSError:  # a full disk: without its id, nobody could stop it
                self._child.send_signal(signal.SIGINT)
                raise

    def _claim_shared_socket_folder(self, account: Account) -> None:
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        status = self.sockets.lstat()
        if not stat.S_ISDIR(status.st_mode) or status.st_uid not in (account.uid, os.geteuid()):
            raise HostingError(f"The database's socket goes in {self.sockets}, which is someone else's.")
        account.claim(self.sockets)

    def _clear_after_crash(self) -> None:
        """Remove the lock files of the server that we last started, never of one started by hand."""
        last = self.alive.read_text()
        for path in (self.cluster / "postmaster.pid", *self.sockets.glob(".s.PGSQL.*.lock")):
            with suppress(FileNotFoundError):
                if path.read_bytes().partition(b"\n")[0] == last.encode():
                    path.unlink()

    def _ensure_database(self) -> None:
        name = self.connection["dbname"]
        arguments = {**self.connection, "dbname": "postgres", "connect_timeout": config.DATABASE_WAIT_SECONDS}
        with psycopg.connect(autocommit=True, **arguments) as connection:
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
                connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))

    def _last_complaint(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines()[-5:] or ["it gave no reason"]
        fatal = [line.partition("FATAL:")[2] for line in lines if "FATAL:" in line]
        return one_line((fatal or lines)[-1])
