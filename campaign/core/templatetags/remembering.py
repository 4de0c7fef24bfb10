"""For a part of a page that is drawn again and again from the same values."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def remember(name: str, **values: Hashable) -> SafeString:
    """As `include … only`. The template sees only what the markup is kept by, so it cannot go stale."""
    return _drawn(name, get_language(), get_script_prefix(), **values)


@lru_cache(maxsize=2048, typed=True)
def _drawn(name: str, language: str, prefix: str, /, **values: Hashable) -> SafeString:
    return render_to_string(name, values)
