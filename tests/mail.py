"""A real mail server on loopback, which asks for a password."""

import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

USER, SECRET = "site", "p@ss/word"


class Inbox(list):
    port = None

    async def handle_DATA(self, server, session, envelope):
        if not session.authenticated:
            return "530 Sign in first"
        self.encrypted = bool(server.transport.get_extra_info("ssl_object"))
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(secret=SECRET, **options):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (USER.encode(), secret.encode()), handled=False)

    inbox = Inbox()
    with socket.create_server(("127.0.0.1", 0)) as free:
        inbox.port = free.getsockname()[1]
    server = Controller(
        inbox,
        "127.0.0.1",
        inbox.port,
        ready_timeout=60,
        authenticator=check,
        auth_require_tls=False,
        **options,
    )
    server.start()
    try:
        yield inbox
    finally:
        server.stop()
