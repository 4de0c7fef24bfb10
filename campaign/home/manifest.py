"""The web manifest, with which a phone keeps a page on its home screen."""

import re

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.core.policies import public

# A campaign, or one sheet in it.
_WORTH_KEEPING = re.compile(r"/campaigns/[0-9]+/(characters/[0-9]+/)?")


@public
@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    kept = _WORTH_KEEPING.match(request.GET.get("from", ""))
    start = kept[0] if kept else "/"
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": start,
        "start_url": start,
        "scope": "/",
        "name": _("Melestra"),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "display": "standalone",
        "theme_color": "#26211a",
        "background_color": "#26211a",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
