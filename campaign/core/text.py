"""Text as people type it: cleaned for parsing, folded for matching, isolated for showing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import get_language_bidi

_ALIKE = str.maketrans("ךםןףץ־–—−_", "כמנפצ     ", "'\"`´׳״‘’“”„")
_HEBREW = re.compile("[\u0590-\u05ff]")


def plain(text: str) -> str:
    """Without direction marks, and with every run of spaces, non-breaking ones too, as one space."""
    return " ".join("".join(char for char in text if unicodedata.category(char) != "Cf").split())


def fold(text: str) -> str:
    """What matching compares: no letter case, niqqud, final letters, quote marks or hyphens."""
    return _fold_short(text) if len(text) < 200 else _fold(text)


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain(text).translate(_ALIKE)).casefold()
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(bare.translate(_ALIKE).replace("-", " ").split())


_fold_short = lru_cache(maxsize=8192)(_fold)


def search_text(*texts: str) -> str:
    return " ".join(fold(text) for text in texts if text)


def isolate(value: object) -> str:
    """Keeps a name from reordering the sentence around it, where there is no markup to do that."""
    text = str(value)
    return f"\u2068{text}\u2069" if get_language_bidi() or _HEBREW.search(text) else text


def quote(value: object) -> str:
    """What someone typed, short enough to stand in a message."""
    text = plain(str(value)[:200])
    return isolate(text if len(text) <= 40 else f"{text[:40]}…")


def number(value: object) -> str:
    """A number whose sign stays on its left in a Hebrew sentence."""
    return f"\u2066{value}\u2069" if get_language_bidi() else str(value)


def listed(names: Iterable[object]) -> str:
    return ", ".join(isolate(name) for name in names)
