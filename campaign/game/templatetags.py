"""Template filters for the game's values. They format and name; they never calculate."""

from fractions import Fraction

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi

import rules
from campaign.core.templatetags.display import percent
from campaign.core.vocabulary import Vocabulary
from campaign.game import words
from campaign.game.dice import dice_text

register = template.Library()
register.filter(dice_text)


@register.filter
def dice(value: rules.Dice | rules.Throw) -> SafeString:
    # Left to right, the digits of 3ק12 would join into 312.
    return SafeString(f'<bdi dir="{"rtl" if get_language_bidi() else "ltr"}">{dice_text(value)}</bdi>')


@register.filter
def chance(value: Fraction) -> SafeString:
    return percent(int(value) * 100 if value in (0, 1) else rules.chance_percent(value, places=1))


@register.filter
def word(key: str | None, vocabulary: str) -> str:
    """`{{ foe.tier|word:"TIERS" }}` gives the tier's name in the reader's language."""
    known: Vocabulary[str] = getattr(words, vocabulary)
    return known.label(key) if key else ""


@register.simple_tag
def choices(vocabulary: str) -> list[tuple[str, str]]:
    known: Vocabulary[str] = getattr(words, vocabulary)
    return list(known.translated().items())


@register.filter
def points(tier: str) -> int:
    return rules.Tier(tier).points
