"""Requests as bytes on a socket, so that a test can stop halfway."""

import http.client
import socket
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

FORM = "application/x-www-form-urlencoded"
CSRF = "a" * 32
PATIENCE = 30


def headers_of(user=None):
    cookie = f"{settings.CSRF_COOKIE_NAME}={CSRF}"
    if user:
        client = Client()
        client.force_login(user)
        cookie += f"; {settings.SESSION_COOKIE_NAME}={client.session.session_key}"
    return {"Cookie": cookie, "X-CSRFToken": CSRF}


class Request:
    """Sent at once, as far as `body` goes. A `length` of None sends no Content-Length."""

    def __init__(self, port, method, path, headers=None, body=b"", length=..., kind=FORM):
        body = urlencode(body, doseq=True).encode() if isinstance(body, dict) else body
        sent = {"Host": "localhost", "Content-Type": kind, **(headers or {})}
        if length is not None:
            sent["Content-Length"] = len(body) if length is ... else length
        self.socket = socket.socket()
        # Small, or the system would take a whole download off the server's hands.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", port))
        head = "".join(f"{name}: {value}\r\n" for name, value in sent.items())
        self.socket.sendall(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)

    def head(self):
        self.response = http.client.HTTPResponse(self.socket)
        self.response.begin()
        return self.response

    def answer(self):
        """Its status and its text."""
        try:
            return self.head().status, self.response.read().decode()
        finally:
            self.close()

    def close(self):
        if hasattr(self, "response"):
            self.response.close()
        self.socket.close()
