"""For a part of a page that is drawn again and again from the same values."""

import pickle
from hashlib import blake2b

from django import template
from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.core.recent import Recent

register = template.Library()
MOST_PARTS, LONGEST = 4096, 10_000

_parts: Recent[SafeString] = Recent(MOST_PARTS, lambda drawn: len(drawn) <= LONGEST)


@register.simple_tag
def remember(name: str, **values: object) -> SafeString:
    """As `include … only`. The template sees only what the markup is kept by, so it cannot go stale."""
    # Values with equal pickles are equal in every part and type. Nothing is ever unpickled.
    key = blake2b(pickle.dumps((name, get_language(), get_script_prefix(), values))).digest()
    return _parts.get_or_make(key, lambda: render_to_string(name, values | {"remembered": True}))
