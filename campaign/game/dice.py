"""Dice as they are typed and shown."""

from typing import Any

from django import forms
from django.utils.translation import get_language_bidi

import rules
from campaign.core.fields import ReadField
from campaign.game.errors import explained

# Wider than any dice give, so that the rules can say what these dice do give.
TOTALS = range(-9999, 10000)


def read_dice(value: object) -> rules.Dice:
    with explained():
        return rules.parse_dice(str(value))


def dice_text(dice: rules.Dice) -> str:
    return f"{dice.count}ק{dice.sides}" if get_language_bidi() else str(dice)


class DiceField(ReadField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"dir": "auto", "autocomplete": "off", "autocapitalize": "none"})
        super().__init__(read_dice, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return dice_text(value) if isinstance(value, rules.Dice) else value
