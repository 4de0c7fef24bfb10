"""What makes two requests the same one."""

import hashlib
import json
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaign.accounts.tokens import token_owner
from campaign.campaigns.access import READING
from campaign.core.pages import is_htmx
from campaign.idempotency import FIELD, HEADER

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


@dataclass(frozen=True)
class Key:
    user_id: int | None
    receipt_id: str
    # Made of the key and all that was sent, and stored nowhere. It alone opens the receipt.
    secret: bytes


def key_of(request: HttpRequest) -> Key | None:
    if request.method in READING:
        return None
    api, header = request.path_info.startswith("/api/"), request.headers.get(HEADER)
    # htmx sends one form many times over, so there the field does not stand for one press.
    given = header or (None if api or is_htmx(request) else request.POST.get(FIELD))
    if not given:
        return None
    words = request.headers.get("Authorization", "").split()
    user = token_owner(words[-1]) if api and words and words[0].lower() == "token" else request.user
    user_id = user.pk if user else None
    if api and user_id is None:
        return None
    secret = _digest("secret", user_id, given, request.method, request.get_full_path(), _content(request))
    # A page keeps its field through Back and an edit. Visitors have no account to keep their keys apart.
    name = given if header and user_id else secret.hex()
    return Key(user_id, _digest("receipt", user_id, name).hex(), secret)


def _content(request: HttpRequest) -> object:
    if request.method != "POST" or request.content_type not in _FORMS:
        return hashlib.sha256(request.body).hexdigest()
    # By value, since a multipart boundary and the CSRF token change between tries.
    sent: list[object] = [it for it in request.POST.lists() if it[0] not in ("csrfmiddlewaretoken", FIELD)]
    for name, files in request.FILES.lists():
        for file in files:
            digest = hashlib.sha256()
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
            sent.append([name, file.name, digest.hexdigest()])
    return sent


def _digest(purpose: str, *parts: object) -> bytes:
    return salted_hmac(f"idempotency {purpose}", json.dumps(parts), algorithm="sha256").digest()
