from django import template

from campaign.table.models import OUTCOMES

register = template.Library()


@register.filter
def outcome(key: str) -> str:
    return OUTCOMES.label(key)


@register.simple_tag
def durations() -> tuple[int, ...]:
    return (1, 2, 3, 4, 5, 6, 8, 10, 20)
