"""An answer as a receipt keeps it: encrypted, since it may show a new token or a reset link."""

import zlib
from base64 import urlsafe_b64encode

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeData, mark_safe

# A flash message: its level, its text, and whether that is markup, as in the admin.
Notice = tuple[int, str, bool]


class Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes
    notices: list[Notice]
    # Of the account that the request signed in, if it did.
    session_hash: str

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse, session_hash: str) -> "Answer":
        cookies = [it.OutputString() for it in response.cookies.values()]
        notices = _waiting_messages(request) if response.status_code == 302 else []
        return cls(
            response.status_code, dict(response.items()), cookies, response.content, notices, session_hash
        )

    def replay(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponse(self.body, status=self.status, headers=self.headers)
        response["Idempotent-Replayed"] = "true"
        for cookie in self.cookies:
            response.cookies.load(cookie)
        for level, text, safe in self.notices:
            if (level, text, safe) not in _waiting_messages(request):
                messages.add_message(request, level, mark_safe(text) if safe else text)
        return response

    def sealed(self, secret: bytes) -> bytes:
        packed = msgspec.msgpack.encode(self, enc_hook=str.__str__)  # which makes a SafeString plain
        return Fernet(urlsafe_b64encode(secret)).encrypt(zlib.compress(packed))

    @classmethod
    def opened(cls, sealed: bytes, secret: bytes) -> "Answer | None":
        try:
            packed = Fernet(urlsafe_b64encode(secret)).decrypt(sealed)
        except InvalidToken:
            return None
        return msgspec.msgpack.decode(zlib.decompress(packed), type=cls)


def _waiting_messages(request: HttpRequest) -> list[Notice]:
    storage = messages.get_messages(request)
    waiting = [(it.level, str(it), isinstance(it.message, SafeData)) for it in storage]
    if waiting:
        storage.used = False  # type: ignore[union-attr]
    return waiting
