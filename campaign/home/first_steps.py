"""The way from a new campaign to its first evening."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.adventures.access import scenes
from campaign.campaigns.access import invites, members
from campaign.campaigns.models import Member


@dataclass(frozen=True)
class Step:
    route: str
    title: str
    advice: str
    url: str
    done: bool


def first_steps(gm: Member) -> list[Step]:
    """There are none once the table has been used, whichever of them were passed over."""
    campaign = gm.campaign
    if campaign.fights.exists() or campaign.roll_calls.filter(own=False).exists():
        return []

    def step(route: str, title: str, advice: str, *, done: bool) -> Step:
        return Step(route, title, advice, reverse(route, args=[campaign.pk]), done)

    return [
        step(
            "character-new",
            _("Make the characters"),
            _("Fights are rated against the party. Players can also make their own."),
            done=campaign.characters.exists(),
        ),
        step(
            "members",
            _("Invite players"),
            _("One link or QR code serves the whole group."),
            done=invites(gm).exists() or members(gm).count() > 1,
        ),
        step(
            "adventures",
            _("Plan an adventure"),
            _("Add scenes and foes, and see where it turns hard."),
            done=scenes(gm).exists(),
        ),
        step(
            "table",
            _("Play at the table"),
            _("Call for a roll, and it appears on the players' phones."),
            done=False,
        ),
    ]


def next_step(steps: list[Step]) -> Step | None:
    return next((step for step in steps if not step.done), None)


def step_after(route: str, member: Member) -> Step | None:
    """Once the step at this route is done, the next that is not."""
    steps = first_steps(member) if member.is_gm else []
    return next_step(steps) if any(it.done for it in steps if it.route == route) else None
