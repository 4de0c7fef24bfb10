from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import (
    PermissionDenied,
    ValidationError,
)
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaign.core.pages import is_page_form, is_scripted
from campaign.core.views import TooOftenError, forbidden, refusal, signed_out


class SignInMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        # A redirect would be followed unseen, and the sign-in page would pass for a successful save.
        if is_scripted(request):
            return signed_out(request)
        return super().handle_no_permission(request, view_func)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # One address gives a page and a fragment, and either may hold secrets.
        patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_store=True)
        return response


class PageFormMiddleware(MiddlewareMixin):
    """A script would follow a redirect unseen, and the page that it fetched would use up the messages."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not is_page_form(request):
            return response
        if response.status_code in (301, 302, 303):
            response.status_code = 204
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        elif response.status_code == 403 and response["Content-Type"].startswith("text/html"):
            return forbidden(request, PermissionDenied())
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows the refusals that have no form to stand on, such as a service's refusal of a one-tap action."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, ValidationError):
            return refusal(request, 400, " ".join(exception.messages))
        if isinstance(exception, TooOftenError):
            response = refusal(request, 429, str(exception))
            response["Retry-After"] = exception.seconds
            return response
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django's is a blank page, which one reaches by pressing a button while signed out, and signing in.
        if isinstance(response, HttpResponseNotAllowed) and request.method == "GET":
            shown = refusal(request, 405, _("This address belongs to a button. Go back, and press it again."))
            shown["Allow"] = response["Allow"]
            return shown
        return response
