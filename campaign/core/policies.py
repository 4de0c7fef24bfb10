"""Who may open a route. Every view declares a policy, and one that does not is closed."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required

View = TypeVar("View", bound=Callable[..., Any])
PUBLIC, SIGNED_IN = "public", "signed_in"


def declare(view: View, policy: str) -> View:
    view.__dict__["policy"] = policy
    return view


def public(view: View) -> View:
    return declare(login_not_required(view), PUBLIC)


def signed_in(view: View) -> View:
    return declare(view, SIGNED_IN)
