"""The pages of lower layers point onward through this, since their views cannot import it."""

from typing import Any

from django import template

from campaign.campaigns.models import Member
from campaign.home.first_steps import first_steps, next_step

register = template.Library()


@register.inclusion_tag("home/next_step.html")
def step_after(route: str, member: Member) -> dict[str, Any]:
    """Once the step at this route is done, the next that is not."""
    steps = first_steps(member) if member.is_gm else []
    return {"step": next_step(steps) if any(it.done for it in steps if it.route == route) else None}
