"""Amounts as they are typed at a counter, and what they do to it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core.parsers import read_number
from campaign.core.text import fold, plain, quote
from campaign.game.free_rows import COUNTER

Counters = list[dict[str, Any]]


class Amount(NamedTuple):
    number: int
    sets: bool = False


def read_amount(value: object, *, bare: int = -1) -> Amount:
    """`-12`, `12-`, `+5` or `=20`. A number with no sign takes the sign of `bare`."""
    text = plain(str(value))
    if not text:
        raise ValidationError(_("Type an amount, such as -12, +5 or =20."), "no_amount")
    sets = "=" in (text[0], text[-1])
    digits = (text.removeprefix("=") if text[0] == "=" else text.removesuffix("=")).strip()
    try:
        number = read_number(digits, COUNTER)
    except ValidationError as error:
        if error.code != "not_number":
            raise
        message = _("“%(value)s” is not an amount. Type one whole number, such as -12, +5 or =20.")
        raise ValidationError(message % {"value": quote(value)}, "not_amount") from error
    signed = not (digits[0].isdigit() and digits[-1].isdigit())
    return Amount(number if sets or signed else bare * number, sets)


def named(counters: Sequence[dict[str, Any]], name: str) -> dict[str, Any]:
    for spelt in (str, fold):
        for counter in counters:
            if spelt(counter["name"]) == spelt(name):
                return counter
    raise ValidationError({"counter": _("There is no counter named “%(name)s”.") % {"name": quote(name)}})


def counted(counters: Counters, name: str, amount: Amount) -> Counters:
    """Nothing stops at 0 or at the maximum: what either means is the group's to say."""
    old = named(counters, name)
    value = read_number(amount.number + (0 if amount.sets else old["value"]), COUNTER)
    return [it | {"value": value} if it is old else it for it in counters]
