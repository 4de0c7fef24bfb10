"""For a part of a page that is drawn again and again from the same values."""

import pickle
from collections import OrderedDict
from hashlib import blake2b
from threading import Lock

from django import template
from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()
MOST_PARTS, LONGEST = 2048, 20_000

_parts: OrderedDict[bytes, SafeString] = OrderedDict()
_lock = Lock()


@register.simple_tag
def remember(name: str, **values: object) -> SafeString:
    """As `include … only`. The template sees only what the markup is kept by, so it cannot go stale."""
    # Values with equal pickles are equal in every part and type. Nothing is ever unpickled.
    key = blake2b(pickle.dumps((name, get_language(), get_script_prefix(), values))).digest()
    with _lock:
        if key in _parts:
            _parts.move_to_end(key)
            return _parts[key]
    drawn = render_to_string(name, values)
    if len(drawn) <= LONGEST:
        with _lock:
            _parts[key] = drawn
            if len(_parts) > MOST_PARTS:
                _parts.popitem(last=False)
    return drawn
