"""What a username may hold, and which ones count as the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import CharField, Expression, F, Func, Value
from django.db.models.functions import Upper
from django.utils.translation import gettext as _

from campaign.core.text import plain

# Each keyboard has its own way to type ג׳ני or בן־דוד.
_TYPED, _MEANT = "׳’‘״“”־", "'''\"\"\"-"
_NIQQUD = "".join(chr(it) for it in range(0x591, 0x5C8) if unicodedata.combining(chr(it)))


def normalize(name: str) -> str:
    """Pasted from a Hebrew message, a name brings direction marks along."""
    return unicodedata.normalize("NFKC", plain(name))


def validate(name: str) -> None:
    signs, name = f"@.+_{_TYPED}{_MEANT}", normalize(name)
    kinds = {unicodedata.category(char)[0] if char not in signs else "sign" for char in name}
    if not kinds - {"M"} or not kinds <= {"L", "N", "M", "sign"}:
        message = _(
            "Enter a valid username: letters, digits, apostrophes, hyphens and @ . + _, with no spaces."
        )
        raise ValidationError(message, "invalid")


def folded(name: Expression | F) -> Func:
    """With no letter case or niqqud, and one kind of apostrophe, quote mark and hyphen."""
    return Func(
        Upper(name), Value(_TYPED + _NIQQUD), Value(_MEANT), function="translate", output_field=CharField()
    )
