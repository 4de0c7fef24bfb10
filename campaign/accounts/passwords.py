"""Signing in, to the admin too, and confirming with a password go through this backend and its limits."""

from contextlib import suppress
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.accounts import rate_limits
from campaign.accounts.models import User
from campaign.core.text import plain


class LimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> Any:
        address, typed = rate_limits.address_of(request) if request else "", plain(username or "")
        # With no such account a password is still hashed and counted, so that the answer tells nothing.
        names = [user.username for user in User.objects.known_as(typed)] or [typed.upper()]
        # The narrowest comes first, so that one person's retries do not use up their group's share.
        with (
            rate_limits.WRONG_PASSWORDS.counting_failures(f"{address} {names[0]}"),
            rate_limits.WRONG_PASSWORDS_BY_ADDRESS.counting_failures(address),
        ):
            for name in names:
                with suppress(PermissionDenied), rate_limits.WRONG_PASSWORDS_BY_NAME.counting_failures(name):
                    if user := super().authenticate(request, name, password, **more):
                        return user
                    raise PermissionDenied
            raise PermissionDenied


def confirm_password(request: HttpRequest, user: User, password: str, field: str = "password") -> None:
    """For what a borrowed phone or a leaked token must not be enough to do."""
    if not password:
        raise ValidationError({field: _("This needs your password.")})
    if authenticate(request, username=user.username, password=password) != user:
        raise ValidationError({field: _("That is not your password.")})
