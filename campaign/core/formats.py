"""Numbers and names as markup that reads correctly in both directions of text."""

from decimal import Decimal
from fractions import Fraction
from html import escape

from django.utils.safestring import SafeData, SafeString


def decimal_text(value: int | Fraction | Decimal) -> str:
    # Powers have at most two decimal places, so this is exact.
    exact = Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else value
    return str(exact).replace("-", "−")


def signed_text(value: int | Fraction) -> str:
    return f"+{decimal_text(value)}" if value > 0 else decimal_text(value)


def escaped(value: object) -> str:
    """As `conditional_escape`, which is several times slower, and pages call this hundreds of times."""
    text = str(value)
    return text if isinstance(text, SafeData) else escape(text)


def ltr(text: object) -> SafeString:
    return SafeString(f'<bdi dir="ltr">{escaped(text)}</bdi>')


def name(text: object) -> SafeString:
    return SafeString(f"<bdi>{escaped(text)}</bdi>")
