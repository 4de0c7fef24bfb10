"""Dice as they are typed and shown."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

import rules
from campaign.core.fields import ReadField
from campaign.core.text import plain
from campaign.game.errors import explained

# Wider than any dice give, so that the rules can say what these dice do give.
TOTALS = range(-9999, 10000)


def read_dice(value: object) -> rules.Dice:
    with explained():
        return rules.parse_dice(str(value))


def read_throw(value: object) -> rules.Throw:
    if not plain(str(value)):
        raise ValidationError(_("Type the dice to throw, as in 2d6+3."), "required")
    with explained():
        return rules.parse_throw(str(value))


def right_to_left(dice: str) -> str:
    """Unmarked, the 6+3 of 2ק6+3 would run left to right, and the whole would read as 2ק3+6."""
    return re.sub(r"(?<=\d)(?=[-+−–])", "\u200f", dice)


def dice_text(dice: rules.Dice | rules.Throw) -> str:
    text = str(dice).replace("-", "−")
    return right_to_left(text.replace("d", "ק")) if get_language_bidi() else text


class DiceField(ReadField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"dir": "auto", "autocomplete": "off", "autocapitalize": "none"})
        super().__init__(read_dice, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return dice_text(value) if isinstance(value, rules.Dice) else value
