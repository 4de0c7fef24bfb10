"""Numbers and dice as markup that reads correctly in both directions of text."""

from decimal import Decimal
from fractions import Fraction

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi

import rules


def decimal_text(value: int | Fraction | Decimal) -> str:
    # Powers have at most two decimal places, so this is exact.
    exact = Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else value
    return str(exact).replace("-", "−")


def signed_text(value: int | Fraction) -> str:
    return f"+{decimal_text(value)}" if value > 0 else decimal_text(value)


def dice_text(dice: rules.Dice) -> str:
    return f"{dice.count}ק{dice.sides}" if get_language_bidi() else str(dice)


def ltr(text: object) -> SafeString:
    return format_html('<bdi dir="ltr">{}</bdi>', text)


def name(text: object) -> SafeString:
    return format_html("<bdi>{}</bdi>", text)


def dice(value: rules.Dice) -> SafeString:
    # Left to right, the digits of 3ק12 would join into 312.
    return format_html('<bdi dir="{}">{}</bdi>', "rtl" if get_language_bidi() else "ltr", dice_text(value))
