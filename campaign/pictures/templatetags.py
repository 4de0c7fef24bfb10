"""A picture in a page. Each tag takes a `Picture` or its id, and draws nothing for none."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaign.core.files import MEGABYTE
from campaign.pictures.models import Picture, Size, address
from campaign.pictures.reading import MAX_MEGABYTES, too_heavy

register = template.Library()


def _id(picture: Picture | int) -> int:
    return picture.pk if isinstance(picture, Picture) else picture


@register.simple_tag
def picture_url(campaign_id: int, picture: Picture | int | None, size: str = Size.SMALL) -> str:
    return address(campaign_id, _id(picture), size) if picture else ""


@register.simple_tag(name="picture")
def show(campaign_id: int, picture: Picture | int | None, of: object = "", size: str = Size.MEDIUM) -> str:
    """A link to the whole picture, which static/js/viewer.js opens over the page."""
    if not picture:
        return ""
    return format_html(
        '<a class="photo {}" href="{}" data-viewer><img src="{}" alt="{}"></a>',
        size,
        address(campaign_id, _id(picture)),
        address(campaign_id, _id(picture), size),
        _("Picture: %(name)s") % {"name": of} if of else _("Picture"),
    )


@register.inclusion_tag("pictures/gallery.html", takes_context=True)
def gallery(
    context: template.RequestContext,
    held: Any,
    of: object = "",
    on: str = "",
    key: int = 0,
    *,
    compact: bool = False,
) -> Any:
    """With a section's name and a row's id, it adds and removes pictures too. It is a form of its own."""
    many = isinstance(held, Iterable) and not isinstance(held, str)
    member = vars(context.request)["member"]
    return {
        "campaign_id": member.campaign_id,
        "ids": [_id(it) for it in (held if many else [held]) if it],
        "many": many,
        "compact": compact or not many,
        "of": of,
        "place": f"{on}:{key}" if on else "",
        "most_bytes": str(MAX_MEGABYTES * MEGABYTE),
        "too_heavy": too_heavy(),
    }
