from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from campaign.accounts.models import User


def account(request: HttpRequest) -> User:
    """The signed-in user, in a view that is not public."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def may_sign_up(*, invited: bool = False) -> bool:
    return settings.SIGN_UP == "open" or (invited and settings.SIGN_UP == "invitation")
