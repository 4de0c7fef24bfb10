from collections.abc import Callable
from typing import Any

from django.contrib.auth import login
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.campaigns import access
from campaign.core.views import refusal
from campaign.gateway.locks import lock_name
from campaign.idempotency.answers import Answer
from campaign.idempotency.keys import Key, key_of
from campaign.idempotency.models import KEPT_FOR, Receipt


class IdempotencyMiddleware:
    """Holds one transaction around a write and its receipt."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not (key := key_of(request)):
            return self.get_response(request)
        with transaction.atomic():
            lock_name(key.receipt_id)  # against a twin that is under way
            receipt = Receipt.objects.filter(pk=key.receipt_id).first()
            request.__dict__["repeats"] = receipt and (receipt, key)
            response = self.get_response(request)
            # A refusal commits: its view has undone its writes, and a wrong password must stay counted.
            if response.status_code >= 500:
                transaction.set_rollback(True)
            elif response.status_code < 400 and not receipt and isinstance(response, HttpResponse):
                _keep(request, key, response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """Only here has a repeat passed the checks of CSRF and of its sign-in."""
        repeats = getattr(request, "repeats", None)
        return _replay(request, *repeats) if repeats else None


def _has_written() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_current_xact_id_if_assigned() IS NOT NULL")
        return bool(cursor.fetchone()[0])


def _keep(request: HttpRequest, key: Key, response: HttpResponse) -> None:
    user, visitor = request.user, key.user_id is None
    # Signing out must always act. And a visitor, whom only writes count against, must not fill the table.
    if not (_has_written() if visitor else user.pk == key.user_id):
        return
    session_hash = user.get_session_auth_hash() if visitor and isinstance(user, User) else ""
    campaign_id = request.resolver_match and request.resolver_match.kwargs.get("campaign_id")
    Receipt.objects.create(
        id=key.receipt_id,
        user_id=user.pk,
        # This very request may have deleted it, or another be about to.
        campaign_id=campaign_id if campaign_id and access.lock(campaign_id) else None,
        sealed_answer=Answer.of(request, response, session_hash).sealed(key.secret),
        expires_at=timezone.now() + KEPT_FOR,
    )


def _replay(request: HttpRequest, receipt: Receipt, key: Key) -> HttpResponse | None:
    answer = Answer.opened(bytes(receipt.sealed_answer), key.secret)
    if answer is None:
        message = _("This Idempotency-Key was already used for a different request, so nothing was changed.")
        return refusal(request, 422, message)
    if answer.session_hash:
        # The lost answer held the sign-in. The repeat holds the password, which must still be the account's.
        user = User.objects.filter(pk=receipt.user_id or 0, is_active=True).first()
        if not user or user.get_session_auth_hash() != answer.session_hash:
            return None
        login(request, user)
    return answer.replay(request)
