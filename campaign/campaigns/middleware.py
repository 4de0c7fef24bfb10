import re
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import get_script_prefix, set_script_prefix
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from campaign.campaigns.models import Campaign

_PREFIXED = re.compile(r"/as/([0-9]{1,18})(/(?![/\\]).*)")
_IN_CAMPAIGN = re.compile(r"(/api/v1)?/campaigns/[0-9]+/")


def viewed_player_id(request: HttpRequest) -> int | None:
    return getattr(request, "viewed_player_id", None)


class ViewAsMiddleware:
    """A GM's view of the site as one of their players, at `/as/<member>/…`.

    It is in the address and not the session, so the GM's own screen goes on working in another tab.
    `access.get_member_or_404` decides who may; this only reads the prefix and keeps it on the page's links.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not (prefixed := _PREFIXED.fullmatch(request.path_info)):
            return self.get_response(request)
        player_id, path = int(prefixed[1]), prefixed[2]
        if not _IN_CAMPAIGN.match(path):
            query = request.META.get("QUERY_STRING", "")
            own = escape_uri_path(path) + (f"?{query}" if query else "")
            return HttpResponseRedirect(own, preserve_request=True)
        request.path_info = path
        request.__dict__["viewed_player_id"] = player_id
        root = get_script_prefix()
        set_script_prefix(f"{root}as/{player_id}/")
        try:
            return self.get_response(request)
        finally:
            set_script_prefix(root)


class DeletedCampaignMiddleware(MiddlewareMixin):
    """A read takes no lock, so its rows may vanish between two queries, and it may then fail in any way."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        campaign_id = request.resolver_match and request.resolver_match.kwargs.get("campaign_id")
        if not campaign_id or isinstance(exception, Http404 | OperationalError | InterfaceError):
            return
        if not Campaign.objects.filter(pk=campaign_id).exists():
            raise Http404 from exception
