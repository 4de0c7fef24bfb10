"""A real `melestra serve --demo` on a throwaway data folder, and a client for it. Loopback only."""

import http.client
import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

HOST = "127.0.0.1"
PATIENCE = 120
ROOT = Path(__file__).resolve().parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
# These say how to get Postgres here. Any other setting could point the load at a real site's data.
_KEPT = ("MELESTRA_POSTGRES", "MELESTRA_CACHE_DIR")


class Client:
    """One connection, kept alive, with its cookies. A refusal raises, so it is never timed as an answer."""

    def __init__(self, port: int, headers: dict[str, str] | None = None) -> None:
        self.connection = http.client.HTTPConnection(HOST, port, timeout=PATIENCE)
        self.headers = headers or {}
        self.cookies = SimpleCookie()

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> bytes:
        sent = self.headers | {name.replace("_", "-"): value for name, value in headers.items()}
        if self.cookies:
            sent["Cookie"] = "; ".join(f"{name}={it.value}" for name, it in self.cookies.items())
        self.connection.request(method, path, body, sent)
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= (300 if method == "GET" else 400):
            raise RuntimeError(f"{method} {path} answered {response.status}: {content[:300]!r}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return content

    def api(self, path: str, body: object = None, method: str | None = None) -> Any:
        """GET, or with a body POST, under /api/v1/."""
        sent = None if body is None else json.dumps(body).encode()
        method = method or ("GET" if sent is None else "POST")
        return json.loads(
            self.request(method, f"/api/v1/{path}", sent, Content_Type="application/json") or "0"
        )

    def upload(self, path: str, content: bytes) -> bytes:
        """Posts it as `file`."""
        boundary = "melestra-benchmark-boundary"
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{boundary}--\r\n".encode()
        return self.request("POST", path, body, Content_Type=f"multipart/form-data; boundary={boundary}")

    def submit(self, path: str, values: dict[str, Any], **headers: str) -> bytes:
        """Posts a page's form."""
        body = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **values}, doseq=True)
        kind = "application/x-www-form-urlencoded"
        return self.request("POST", path, body.encode(), Content_Type=kind, **headers)


@dataclass(frozen=True)
class Site:
    """It has the demo's accounts (gm, player1, player2) and campaign."""

    port: int
    pid: int
    environment: dict[str, str]
    manage: list[str]

    def command(self, *arguments: str) -> str:
        """What `melestra ARGUMENTS` prints."""
        return subprocess.check_output([*self.manage, *arguments], env=self.environment, text=True).strip()

    def python(self, code: str) -> str:
        """What the code prints, run with the site's settings."""
        return self.command("shell", "--no-imports", "--verbosity=0", "--command", code)

    def visitor(self) -> Client:
        return Client(self.port)

    def in_session(self, key: str, **cookies: str) -> Client:
        client = self.visitor()
        client.cookies.load({"sessionid": key, "csrftoken": secrets.token_hex(16), **cookies})
        return client

    def with_token(self, username: str) -> Client:
        return Client(self.port, {"Authorization": f"Token {self.command('token', username)}"})

    def signed_in(self, username: str) -> Client:
        client, password = self.visitor(), self.environment["MELESTRA_DEMO_PASSWORD"]
        client.request("GET", "/account/sign-in/")
        client.submit("/account/sign-in/", {"username": username, "password": password})
        if "sessionid" not in client.cookies:
            raise RuntimeError(f"{username} could not sign in")
        return client


@contextmanager
def serving(*options: str, checkout: Path = ROOT) -> Iterator[Site]:
    """`options` go to `melestra serve`. Another checkout runs on this one's libraries."""
    manage = [sys.executable, str(checkout / "manage.py")]
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name in _KEPT or not name.startswith(("MELESTRA_", "DATABASE_URL", "DJANGO_"))
    }
    with tempfile.TemporaryDirectory(prefix="melestra-benchmark-") as folder:
        # Started by root, Postgres runs as another account, which must pass through.
        Path(folder).chmod(0o711)
        environment = inherited | {
            "MELESTRA_DATA_DIR": f"{folder}/data",
            "MELESTRA_DEMO_PASSWORD": secrets.token_hex(8),
            "MELESTRA_DEMO_LANGUAGE": "en",
            "MELESTRA_DEMO_STAGE": "prepared",
            "MELESTRA_ANON_RATE": "100000/sec",
        }
        command = [*manage, "serve", "--demo", f"--host={HOST}", "--port=0", *options]
        with subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE) as server:
            try:
                yield Site(_port_of(server), server.pid, environment, manage)
            finally:
                server.terminate()
                server.wait(PATIENCE)


def _port_of(server: "subprocess.Popen[str]") -> int:
    for line in server.stdout or ():
        if address := re.search(r"is at http://[\d.]+:(\d+)/", line):
            return int(address[1])
    raise RuntimeError("The server did not start.")
