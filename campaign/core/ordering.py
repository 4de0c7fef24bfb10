"""Names in the order in which people count, whatever the database's locale. Not every Postgres has ICU."""

import re
from typing import Any

from django.db.models import F, Func, TextField, Value
from django.db.models.functions import Collate, Lower

from campaign.core.text import fold

_DIGITS = 10
# Accents, niqqud, direction marks and quote marks.
_UNCOUNTED = "[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u200e\u200f\u202a-\u202e\u2066-\u2069'\"`׳״‘’“”]"


def _replaced(text: Any, pattern: str, new: str) -> Func:
    return Func(
        text, Value(pattern), Value(new), Value("g"), function="regexp_replace", output_field=TextField()
    )


def as_read(name: Any = "name") -> Collate:
    """For `order_by`: Guard 2 before Guard 10, with no regard to letter case, accents or niqqud."""
    apart = Func(
        F(name) if isinstance(name, str) else name,
        template="normalize(%(expressions)s, NFKD)",
        output_field=TextField(),
    )
    padded = _replaced(Lower(_replaced(apart, _UNCOUNTED, "")), "[0-9]+", "0" * _DIGITS + r"\&")
    return Collate(_replaced(padded, f"0*([0-9]{{{_DIGITS},}})", r"\1"), "C")


def counting_key(name: str) -> str:
    """For `sorted`."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(_DIGITS), fold(name))
