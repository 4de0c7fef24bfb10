"""The one reader of each kind of value, behind every form field, API field and file cell."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core.text import fold, number, plain, quote

IDS = range(10**18)

_SIGNED = re.compile(r"([-+]?) ?(\d+)(?:\.0*)? ?([-+]?)")
_SIGNS = str.maketrans("−–־﬩", "---+")
_YES = {fold(word) for word in ("yes", "y", "true", "on", "1", "1.0", "x", "v", "כן", "אמת")}
_YES |= {tick + style for tick in "✓✔✅☑√" for style in ("", "\ufe0f")}
_NO = {fold(word) for word in ("no", "n", "false", "off", "0", "0.0", "לא", "שקר", "☐", "")}


def read_whole(value: object, text: str) -> int | None:
    """None for a number beyond every range, which may be too long for `int` to read."""
    match = _SIGNED.fullmatch(text.translate(_SIGNS))
    if not match or (match[1] and match[3]):
        raise ValidationError(_("“%(value)s” is not a whole number.") % {"value": quote(value)}, "not_number")
    if len(match[2]) > 30:
        return None
    return -int(match[2]) if "-" in (match[1], match[3]) else int(match[2])


def read_number(value: object, allowed: range) -> int:
    """A whole number whose sign comes first or, as the book writes it, last."""
    whole = read_whole(value, plain(str(value)))
    if whole is None or whole not in allowed:
        shown = quote(value) if whole is None else number(whole)
        facts = {"value": shown, "low": number(allowed[0]), "high": number(allowed[-1])}
        raise ValidationError(
            _("%(value)s is out of range: use %(low)s to %(high)s.") % facts, "out_of_range"
        )
    return whole


def read_yes_no(value: object) -> bool:
    word = fold(str(value))
    # Folding drops a minus sign, and -1 is no answer.
    if (word not in _YES and word not in _NO) or (word and "-" in str(value).translate(_SIGNS)):
        raise ValidationError(_("“%(value)s” is neither yes nor no.") % {"value": quote(value)}, "not_yes_no")
    return word in _YES


def read_names(value: str) -> list[str]:
    """A list typed with commas, each name once."""
    names: dict[str, str] = {}
    for name in re.split(r"[,;\n]", value):
        names.setdefault(fold(name), plain(name))
    return [name for key, name in names.items() if key]
