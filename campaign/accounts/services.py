import secrets
from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.accounts.models import ApiToken, User
from campaign.accounts.passwords import confirm_password
from campaign.accounts.tokens import digest
from campaign.core.models import update
from campaign.core.quotas import Quota

TOKENS = Quota(100, gettext_lazy("An account can have at most %(limit)s tokens."))


@transaction.atomic
def create_account(username: str, password: str, email: str = "") -> User:
    return User.objects.create_user(username, email, password)


def check_details(request: HttpRequest, user: User, details: Mapping[str, Any]) -> None:
    """Whoever sets the e-mail address can reset the password, so it takes the password."""
    if details.get("email", user.email) != user.email:
        confirm_password(request, user, details.get("password", ""))


def change_details(user: User, details: Mapping[str, Any]) -> None:
    update(user, {name: details[name] for name in ("email", "language") if name in details})


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])


@transaction.atomic
def reset_password(user: User, password: str) -> int:
    """With no old password to go by, the account may have been in other hands. Counts the revoked tokens."""
    change_password(user, password)
    return revoke_tokens(user)


def revoke_token(token: ApiToken) -> None:
    token.delete()


def revoke_tokens(user: User) -> int:
    return user.api_tokens.all().delete()[0]


def only_admins(users: Collection[User]) -> bool:
    """Whether the site has an admin, and would have none without these."""
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return admins.exists() and not admins.exclude(pk__in=[user.pk for user in users]).exists()


def make_token(user: User, name: str) -> tuple[ApiToken, str]:
    TOKENS.require_room(user.api_tokens.all())
    token = secrets.token_hex(32)
    return user.api_tokens.create(name=name, digest=digest(token)), token
