"""Who may open a route. Every view declares a policy, and one that does not is closed."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control, patch_vary_headers

from campaign.core.pages import is_scripted
from campaign.core.views import signed_out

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


class SignInMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would be followed unseen, and the sign-in page would pass for a successful save.
        if is_scripted(request):
            return signed_out(request)
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # One address gives a page and a fragment, and either may hold a GM's secrets.
        patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_store=True)
        return response
