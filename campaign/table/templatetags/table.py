"""The pages of lower layers show the table through these, since their views cannot import it."""

from django import template

from campaign.campaigns.models import Member
from campaign.characters.sheets import Sheet
from campaign.table.foes import standing
from campaign.table.models import OUTCOMES
from campaign.table.seat import Seat

register = template.Library()
register.filter("standing", standing)


@register.filter
def outcome(key: str) -> str:
    return OUTCOMES.label(key)


@register.simple_tag
def take_seat(member: Member, sheet: Sheet | None = None) -> Seat:
    return Seat(member, sheet)
