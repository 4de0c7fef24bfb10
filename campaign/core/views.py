"""Error pages, and the switches that stand on every page."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.core.pages import is_htmx
from campaign.core.policies import public


def refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if is_htmx(request):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "error.html", {"message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 400, _("The request was damaged or too large, so nothing was changed."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 403, str(exception) or _("You are not allowed to do that."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, 403, _("This page has gone stale. Copy what you typed, reload it and try again."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(
        request, 404, _("There is nothing here. It may have been deleted, or not be yours to see.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # Without the request, whose session may be what failed.
    message = _("Something went wrong on the server. Please try again.")
    return HttpResponse(render_to_string("error.html", {"message": message}), status=500)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a service's refusal of a one-tap action, which has no form to show it on."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, ValidationError):
            return None
        return refusal(request, 400, " ".join(exception.messages))


@public
@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    safe = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    response = redirect(back if safe else "/")
    for field, cookie, allowed in (
        ("language", settings.LANGUAGE_COOKIE_NAME, dict(settings.LANGUAGES)),
        ("theme", "theme", ("light", "dark", "auto")),
    ):
        if request.POST.get(field) in allowed:
            age, secure = settings.LANGUAGE_COOKIE_AGE, settings.LANGUAGE_COOKIE_SECURE
            response.set_cookie(cookie, request.POST[field], age, secure=secure, samesite="Lax")
    return response
