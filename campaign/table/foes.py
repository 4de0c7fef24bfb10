"""A fight as the players see it: the foes that the GM has revealed, and whose turn it is."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns.models import Campaign
from campaign.campaigns.statements import compiled
from campaign.characters.outside import outside_penalty
from campaign.table.models import Fight
from campaign.table.roster import Roster, Row


def standing(foe: Mapping[str, Any]) -> int:
    return int(foe["count"] - foe["down"] - foe["fled"])


@dataclass(frozen=True)
class SeenFight:
    """Never a tier, which would give away the difficulty, nor an id, a counter or a condition."""

    foes: list[dict[str, Any]] = field(default_factory=list)
    heads: list[dict[str, Any]] = field(default_factory=list)
    turn: dict[str, Any] | None = None


def _tally(name: str, rows: list[Row]) -> dict[str, Any]:
    keys = ("standing", "down", "fled")
    return {"name": name} | {key: sum(getattr(it.combatant, key) for it in rows) for key in keys}


@compiled(unread=["plan"])
def _running(campaign_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, outcome="")[:1]


def seen_fight(campaign: Campaign) -> SeenFight:
    fight = next(iter(_running(campaign.pk)), None)
    if not fight:
        return SeenFight()
    roster = Roster(fight, campaign)
    seen = sorted((it for it in roster.rows if it.foe and it.seen), key=lambda it: it.combatant.seen)
    by_row: dict[Any, list[Row]] = {}
    for row in sorted(seen, key=lambda it: it.combatant.row or 0):
        by_row.setdefault((row.combatant.row, row.own_name), []).append(row)
    turn = None
    if acting := roster.seen_acting:
        turn = {"round": fight.round, "name": acting.seen_name, "character": acting.combatant.character}
    return SeenFight(
        [_tally(name, rows) for (_place, name), rows in by_row.items()],
        [_tally(it.seen_name, [it]) | {"count": it.combatant.count} for it in seen],
        turn,
    )


@contextmanager
def watching_foes(campaign: Campaign) -> Iterator[None]:
    """Wraps a change to a fight. Players hear of it only if they can see a difference."""
    before = seen_fight(campaign)
    penalty = outside_penalty(campaign.pk, "party")
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        if "one_running_fight" not in str(error):
            raise
        raise ValidationError(_("Another encounter is running. End it first."), "running") from error
    if seen_fight(campaign) != before:
        live.notify_everyone(campaign.pk, live.Topic.FIGHT)
    if outside_penalty(campaign.pk, "party") != penalty:
        party = campaign.characters.filter(present=True, retired=False).exclude(player=None)
        live.notify(campaign.pk, party.values_list("player", flat=True))
