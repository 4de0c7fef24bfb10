from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from campaign.accounts.models import ApiToken, User
from campaign.accounts.passwords import confirm_password
from campaign.accounts.tokens import issue_token, token_row
from campaign.core import quotas
from campaign.core.models import update


def check_details(request: HttpRequest, user: User, details: Mapping[str, Any]) -> None:
    """Whoever sets the e-mail address can reset the password, so it takes the password."""
    if details.get("email", user.email) != user.email:
        confirm_password(request, user, details.get("password", ""))


def change_details(user: User, details: Mapping[str, Any]) -> None:
    update(user, {name: details[name] for name in ("email", "language") if name in details})


def make_token(user: User, name: str) -> tuple[ApiToken, str]:
    quotas.TOKENS.require_room(user.api_tokens.all())
    token = issue_token(user, name)
    return token_row(token), token
