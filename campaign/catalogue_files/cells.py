"""One cell's text as a value. Each reader raises a `ValidationError` that says what is wrong."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core import parsers
from campaign.core.fields import TEXT_LENGTH, check_terms
from campaign.core.text import fold, plain
from campaign.core.vocabulary import Vocabulary
from campaign.game import words
from rules import Tier, limits

Reader = Callable[[str], Any]

_DECIMAL_COMMA = re.compile(r"(?<=\d),00?(?!\d)")
_EMOJI = "[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
# The joiner there is part of the picture, and no stray mark.
_INSIDE_EMOJI = re.compile(f"(?<={_EMOJI})\u200d(?={_EMOJI})")
_PART = re.compile(r'\s*+(?:(?:"((?:[^"]|"")*+)"|[“”]([^“”]*+)[“”])\s*+|([^,;\n]*+))(?:[,;\n]|\Z)')


def _within(value: str, limit: int) -> str:
    if len(value) > limit:
        message = _("The text has %(length)s characters, and the limit is %(limit)s.")
        raise ValidationError(message % {"length": len(value), "limit": limit})
    return value


def text(cell: str) -> str:
    return _within(cell, TEXT_LENGTH)


def name(cell: str, limit: int) -> str:
    return _within("\u200d".join(map(plain, _INSIDE_EMOJI.split(text(cell)))), limit)


def whole(cell: str, allowed: range) -> int:
    return parsers.read_number(_DECIMAL_COMMA.sub("", text(cell)), allowed)


def modifier(cell: str) -> int:
    return whole(cell, limits.MODIFIER)


def yes_no(cell: str) -> bool:
    return parsers.read_yes_no(_DECIMAL_COMMA.sub("", text(cell)))


def word(cell: str, known: Vocabulary[Any]) -> str:
    return str(known.read(text(cell)))


def tier_by_name(cell: str) -> str:
    return word(cell, words.TIERS)


def tier(cell: str) -> str:
    try:
        points = modifier(cell)
    except ValidationError:
        return tier_by_name(cell)
    return next((it.value for it in Tier if it.points == points), None) or tier_by_name(cell)


class Part(NamedTuple):
    """One name of a list. In quote marks it is taken exactly as it is, commas and all."""

    name: str
    quoted: bool


def parts(cell: str) -> Iterator[Part]:
    for match in _PART.finditer(cell):
        straight, curly, bare = match.groups()
        found = plain(bare or curly or (straight or "").replace('""', '"'))
        if fold(found):
            yield Part(found, not bare)


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def tags(cell: str) -> list[str]:
    names: dict[str, str] = {}
    for part in parts(text(cell)):
        names.setdefault(fold(part.name), part.name)
    check_terms(list(names.values()))
    return list(names.values())


def tags_text(names: Iterable[str]) -> str:
    return ", ".join(quoted(it) if re.search('^["“”]|[,;]', it) else it for it in names)
