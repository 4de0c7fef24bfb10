"""Runs the real commands, in processes of their own, on a data folder."""

import fcntl
import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest

from campaign.hosting import config

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 180
# These say how to get Postgres on this machine; every other setting is the test's to choose.
KEPT = ("MELESTRA_POSTGRES", "MELESTRA_CACHE_DIR")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def free_ports(count):
    with ExitStack() as stack:
        taken = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [listener.getsockname()[1] for listener in taken]


def installed(name):
    """A program's path. Debian keeps servers off an ordinary user's PATH."""
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"This needs {name}.")


def only_line(result):
    """The one line with which a command refused."""
    assert (result.returncode, result.stdout) == (1, ""), result.stderr
    (line,) = result.stderr.splitlines()
    return line


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    output: str

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def get(self, path, headers=None):
        connection = self.connect()
        try:
            connection.request("GET", path, headers=headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE)


class Site:
    def __init__(self, data, program=(sys.executable, ROOT / "manage.py"), **settings):
        self.data = data
        self.program = program
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if name in KEPT or not name.startswith(("MELESTRA_", "DATABASE_URL", "DJANGO_", "PYTHONPATH"))
        } | {"MELESTRA_DATA_DIR": str(data), **settings}
        self.processes = []

    def start(self, *arguments, stderr=subprocess.PIPE):
        process = subprocess.Popen(
            [*self.program, *arguments],
            env=self.environment,
            cwd="/",
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    def run(self, *arguments):
        process = self.start(*arguments)
        stdout, stderr = process.communicate(timeout=PATIENCE)
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def python(self, code):
        result = self.run("shell", "--no-imports", "--verbosity=0", "--command", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def sql(self, query):
        """The first row, as printed."""
        cursor = "from django.db import connection; cursor = connection.cursor()"
        return self.python(f"{cursor}; cursor.execute({query!r}); print(*cursor.fetchone())")

    def serve(self, *options):
        with tempfile.TemporaryFile("w+") as errors:
            process = self.start("serve", "--port=0", *options, stderr=errors)
            output = ""
            for line in process.stdout:
                output += line
                if address := re.search(r"Melestra is at http://127\.0\.0\.1:(\d+)/", line):
                    return Server(process, int(address[1]), output)
            errors.seek(0)
            raise AssertionError(f"The server did not start: {errors.read()}")

    def connect(self):
        """Straight to its database, which must be running."""
        if url := self.environment.get("DATABASE_URL"):
            return psycopg.connect(url, autocommit=True)
        return psycopg.connect(**config.private_connection(self.data), autocommit=True)

    def backups(self, kind):
        return sorted(self.data.glob(f"backups/{kind}-*"))

    def postgres_is_running(self):
        with suppress(FileNotFoundError, NotADirectoryError), (self.data / "postgres.lock").open() as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def postgres_pid(self):
        return int((self.data / "postgres/data/postmaster.pid").read_text().split()[0])

    def close(self):
        for process in self.processes:
            with process:
                if process.poll() is None:
                    process.terminate()
        if self.postgres_is_running():
            os.kill(self.postgres_pid(), signal.SIGINT)
            wait_until(lambda: not self.postgres_is_running())
