"""A fight's foes: how many stand, and those that the GM has revealed to the players."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns.models import Campaign
from campaign.characters.outside import outside_penalty


def standing(foe: Mapping[str, Any]) -> int:
    return int(foe["count"] - foe["down"] - foe["fled"])


def revealed_foes(campaign: Campaign) -> list[dict[str, Any]]:
    """Names and heads, never a tier: that would give away the difficulty."""
    foes = campaign.fights.filter(outcome="").values_list("foes", flat=True).first() or []
    return [
        {"name": foe["name"], "standing": standing(foe), "down": foe["down"], "fled": foe["fled"]}
        for foe in foes
        if foe["revealed"]
    ]


@contextmanager
def watching_foes(campaign: Campaign) -> Iterator[None]:
    """Wraps a change to a fight. Players hear of it only if they can see a difference."""
    before = revealed_foes(campaign)
    penalty = outside_penalty(campaign.pk, "party")
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        if "one_running_fight" not in str(error):
            raise
        raise ValidationError(_("Another encounter is running. End it first."), "running") from error
    if revealed_foes(campaign) != before:
        live.notify_everyone(campaign.pk)
    elif outside_penalty(campaign.pk, "party") != penalty:
        party = campaign.characters.filter(present=True, retired=False).exclude(player=None)
        live.notify(campaign.pk, party.values_list("player", flat=True))
