"""Who may open a route. Every view declares a policy, and one that does not is closed."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required

View = TypeVar("View", bound=Callable[..., Any])


class Policy(StrEnum):
    PUBLIC = "public"
    SIGNED_IN = "signed_in"
    MEMBER = "member"
    GM = "gm"


def declare(view: View, policy: Policy) -> View:
    view.__dict__["policy"] = policy
    return view


def public(view: View) -> View:
    return declare(login_not_required(view), Policy.PUBLIC)


def signed_in(view: View) -> View:
    return declare(view, Policy.SIGNED_IN)
