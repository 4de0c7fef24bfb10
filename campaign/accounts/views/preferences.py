"""The switches that stand on every page. The theme is the device's, and the language follows the account."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from campaign.accounts import services
from campaign.accounts.access import account
from campaign.core.policies import public

THEMES = ("light", "dark", "auto")


def _remember(response: HttpResponse, cookie: str, value: str) -> None:
    age, secure = settings.LANGUAGE_COOKIE_AGE if value else 0, settings.LANGUAGE_COOKIE_SECURE
    response.set_cookie(cookie, value, age, secure=secure, samesite="Lax")


def remember_language(response: HttpResponse, language: str) -> None:
    """On the device too, for after signing out."""
    _remember(response, settings.LANGUAGE_COOKIE_NAME, language)


@public
@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    safe = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
    response = redirect(back if safe else "/")
    if (theme := request.POST.get("theme", "")) in THEMES:
        _remember(response, "theme", theme)
    if (language := request.POST.get("language", "")) in dict(settings.LANGUAGES):
        remember_language(response, language)
        if request.user.is_authenticated:
            services.change_details(account(request), {"language": language})
    return response
