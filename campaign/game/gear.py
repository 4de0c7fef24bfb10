"""Plain gear as people type it: "2 torches", "torch x2", "rope, 1,200 gold"."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core.fields import NameField
from campaign.core.parsers import read_number
from campaign.core.text import plain

QUANTITY = range(1, 1_000_000_000)
MOST_AT_ONCE = 20
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")
# A plus makes it part of a name, as in "+1 sword".
_NUMBER = r"(?P<quantity>[-−–]?\d[\d,.]*[-−–]?)"
_FORMS = (
    re.compile(rf"{_NUMBER}(?: ?[x×*] | ?[×*]| )(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)(?: x| ?[×*]) ?{_NUMBER}", re.IGNORECASE),
)


def read_quantity(typed: str) -> int:
    text = plain(typed)
    return read_number(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text, QUANTITY)


def _read_one(text: str) -> tuple[str, int]:
    if re.fullmatch(_NUMBER, text):
        raise ValidationError(_("Type the name of a thing, such as “2 torches”."))
    match = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    return (match["name"].strip(), read_quantity(match["quantity"])) if match else (text, 1)


def read_gear(typed: str) -> list[tuple[str, int]]:
    """Names and quantities. A comma parts two things, but not two digits."""
    parts = [part for it in re.split(r"(?<!\d),|,(?!\d)", plain(typed)) if (part := it.strip())]
    if not parts:
        raise ValidationError(_("Type the name of a thing, such as “2 torches”."))
    if len(parts) > MOST_AT_ONCE:
        raise ValidationError(_("There can be at most %(limit)s.") % {"limit": MOST_AT_ONCE})
    # Checked first, so that a long text is refused before it is searched.
    return [_read_one(NameField().clean(part)) for part in parts]
