from urllib.parse import urlencode

from django import template

import rules
from campaign.characters.check_forms import check_values
from campaign.characters.display import ShownRating

register = template.Library()


@register.filter
def roll_query(shown: ShownRating) -> str:
    """Opens a sheet's roll panel on this roll, so that the number opens into its lines."""
    values = check_values(shown.check) | {
        "dice": shown.dice or "",
        "situational": shown.check.situational or "",
    }
    return urlencode(values | ({"no_luck": "yes"} if shown.check.luck is False else {}), doseq=True)


@register.simple_tag
def ladder() -> tuple[rules.Dice, ...]:
    return rules.LADDER
