from django import template

from campaign.table.foes import standing
from campaign.table.models import OUTCOMES

register = template.Library()
register.filter("standing", standing)


@register.filter
def outcome(key: str) -> str:
    return OUTCOMES.label(key)
