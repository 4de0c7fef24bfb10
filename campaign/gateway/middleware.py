"""Django's side of the gateway: who may send how much, and the words of each refusal."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaign.accounts.tokens import token_owner
from campaign.core.views import refusal, too_large
from campaign.gateway.application import GO_ON, HELD_BACK, HeldBack

RETRY_AFTER_SECONDS = 5


class GatewayMiddleware(MiddlewareMixin):
    """No middleware before it may read the body."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        match request.META.get("asgi.scope", {}).get(HELD_BACK):
            case HeldBack.LARGE:
                return _refuse_by_size(request) or HttpResponse(status=GO_ON)
            case HeldBack.LATE:
                message = _("The request did not arrive in time, so nothing was changed. Please try again.")
                response = refusal(request, 408, message)
                response["Connection"] = "close"
                return response
            case HeldBack.NO_ROOM:
                message = _("The server has no room for this just now, so nothing was changed.")
            case HeldBack.BUSY:
                message = _(
                    "The campaign is busy with a long change, so nothing was saved. Please try again."
                )
            case None:
                return _refuse_by_size(request)
        response = refusal(request, 503, message)
        response["Retry-After"] = RETRY_AFTER_SECONDS
        return response


def _refuse_by_size(request: HttpRequest) -> HttpResponse | None:
    """Django limits what it reads into memory. Files it would write to disk without end, for anyone."""
    try:
        size = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return None  # Django then reads nothing
    if size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return None
    if size > settings.LARGEST_UPLOAD:
        return too_large(request)
    if request.path_info.startswith("/api/") and (words := request.headers.get("Authorization", "").split()):
        if token_owner(words[-1]):
            return None
        response = refusal(request, 401, _("This token is not valid."))
        response["WWW-Authenticate"] = "Token"
        return response
    return None if request.user.is_authenticated else too_large(request)
