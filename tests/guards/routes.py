"""Every route that the site has, read from the URL resolver."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

from campaign.campaigns.access import Policy

_PARAMETER = re.compile(r"([\w-]+)/<(?:(\w+):)?\w+>")


@dataclass(frozen=True)
class Route:
    pattern: str
    view: object

    def __str__(self):
        return f"/{self.pattern}"

    @property
    def api(self):
        return getattr(self.view, "cls", None)

    @property
    def methods(self):
        """Those that an API route serves, or that a browser sends to a page."""
        if not self.api:
            return ["GET", "POST"]
        served = getattr(self.view, "actions", None) or dir(self.api)
        return [it.upper() for it in ("get", "post", "put", "patch", "delete") if it in served]

    @property
    def policy(self):
        declared = getattr(self.api or self.view, "policy", None)
        # The list of one's campaigns shares its view with a single campaign, and has none to be a member of.
        return Policy.SIGNED_IN if declared == Policy.MEMBER and not self.folders else declared

    @property
    def folders(self):
        """The word before each parameter, which says what kind of row it names."""
        return [folder for folder, _kind in _PARAMETER.findall(self.pattern)]

    @property
    def folders_with_ids(self):
        return [folder for folder, kind in _PARAMETER.findall(self.pattern) if kind == "int"]

    def url(self, ids):
        missing = [folder for folder in self.folders if folder not in ids]
        assert not missing, f"{self}: add {missing} to the `ids` of plant() in tests/guards/world.py"
        url = _PARAMETER.sub(lambda match: f"{match[1]}/{ids[match[1]]}", str(self))
        assert not re.search(r"[<(^$]", url), f"{self}: write each parameter as `things/<int:thing_id>`"
        return url


def _walk(patterns, prefix=""):
    for entry in patterns:
        if not isinstance(entry, URLResolver):
            yield Route(prefix + str(entry.pattern), entry.callback)
        # The admin is one unit, for staff alone; test_access.py tries it by itself.
        elif entry.app_name != "admin":
            yield from _walk(entry.url_patterns, prefix + str(entry.pattern))


ROUTES = list(_walk(get_resolver().url_patterns))
PAGES = [route for route in ROUTES if not route.api]
