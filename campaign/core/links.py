from django.conf import settings
from django.http import HttpRequest


def full_link(request: HttpRequest, path: str) -> str:
    """A link to hand to someone else: at the site's public address, if it has one."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
