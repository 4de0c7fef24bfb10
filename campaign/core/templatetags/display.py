"""Template filters. They format and name; they never calculate."""

import json
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django import template
from django.urls import get_script_prefix, reverse
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from campaign.core import formats, markdown

register = template.Library()
register.filter("name", formats.name)
register.filter("plain_text", markdown.plain_text)


@register.simple_tag(name="markdown", takes_context=True)
def render_markdown(context: template.RequestContext, text: str | Promise) -> SafeString:
    budget = vars(context.request).setdefault("markdown_budget", markdown.Budget())
    return markdown.render(str(text), budget)


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str) -> str:
    """A Lucide icon, the size of its text. The words beside it, or a label, must say the same."""
    drawn: str = lucide(name, size=16, aria_hidden="true", **{"class": f"glyph glyph-{name}"})
    return SafeString(" ".join(drawn.split()))


@register.filter
def thousands(amount: int) -> str:
    """Django's Hebrew format groups no digits."""
    return f"{amount:,}"


@register.filter
def hue(key: int | None) -> int:
    """Which of the stylesheet's six colours an avatar takes."""
    return (key or 0) % 6


@register.filter
def number(value: int | Fraction) -> SafeString:
    return formats.ltr(formats.decimal_text(value))


@register.filter
def signed(value: int | Fraction) -> SafeString:
    return formats.ltr(formats.signed_text(value))


@register.filter
def percent(value: int | Decimal) -> SafeString:
    return formats.ltr(f"{value}%")


@register.filter
def get(mapping: Mapping[Any, Any] | None, key: object) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


@register.simple_tag
def fill(**values: object) -> str:
    """The values with which a button adds a row."""
    return as_json(values)


@lru_cache(maxsize=4096)
def _reversed(prefix: str, route: str, *arguments: str) -> str:
    return reverse(route, args=arguments)


def address(route: str, *arguments: object) -> str:
    """As `reverse`, which is slow, for the addresses that a page has many of."""
    return _reversed(get_script_prefix(), route, *map(str, arguments))


@register.simple_tag
def act(route: str, *arguments: object) -> SafeString:
    """Makes a button post its own name and value to a route, from anywhere on the page."""
    return act_at(address(route, *arguments))


@register.simple_tag
def act_at(url: str) -> SafeString:
    """As `act`, for many buttons that share one address."""
    address = formats.escaped(url)
    return SafeString(f'form="act" formaction="{address}"')


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context, label: str, route: str, *arguments: object, also: str = "", glyph: str = ""
) -> SafeString:
    """Marked as current on every page beneath it; with `also`, only on itself and beneath that folder."""
    url, here = address(route, *arguments), getattr(context.get("request"), "path", "")
    current = here == url or here.startswith(url + also)
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>',
        url,
        "page" if current else "false",
        glyph and icon(glyph),
        label,
    )


@register.simple_tag(takes_context=True)
def current_in(context: template.RequestContext, folders: str) -> str:
    """For `aria-current`: whether the address's third step is one of these. A dot stands for none."""
    steps = context.request.path_info.split("/")[3:]
    return "page" if steps and (steps[0] or ".") in folders.split() else "false"
