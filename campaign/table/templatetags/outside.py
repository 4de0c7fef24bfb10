from django import template

from campaign.encounters.forms import OutsideForm
from campaign.table.models import Fight
from rules.modifiers import outside_modifier

register = template.Library()


@register.simple_tag
def outside_form(fight: Fight) -> OutsideForm:
    return OutsideForm(initial=fight.conditions, auto_id="outside-%s")


@register.filter
def as_penalty(points: int) -> int:
    return outside_modifier("", points).value
