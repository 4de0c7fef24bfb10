"""The log as one list, newest first: characters' and creatures' rolls, plain throws and cancelled calls."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from operator import attrgetter
from typing import Any, ClassVar

from django.core.paginator import Page
from django.db.models import QuerySet, Value
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils.translation import get_language

import rules
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled
from campaign.characters.display import ShownLine
from campaign.core.pages import paginated
from campaign.table import access, log
from campaign.table.breakdowns import LONGEST, thaw
from campaign.table.models import CreatureRoll, Roll, RollCall, Throw
from campaign.table.roster import numbered
from campaign.table.seat import FRESH, LATEST_ROLLS, latest_entries


@dataclass(frozen=True)
class Thrown:
    template: ClassVar[str] = "table/thrown.html"
    held: ClassVar[bool] = False

    id: int
    created_at: datetime
    character: int | None
    character_name: str
    by_gm: bool
    name: str
    dice: rules.Throw
    faces: tuple[int, ...]
    total: int
    private: bool


def thrown(member: Member, row: Throw) -> Thrown:
    """Whoever gets the row from `access.throws` may know all of it."""
    facts = (row.pk, row.created_at, row.character_id, row.character_name, row.by_gm, row.name)
    return Thrown(*facts, rules.parse_throw(row.dice), tuple(row.faces), row.total, row.private)


@compiled()
def _throws(member: Member) -> QuerySet[Throw]:
    return access.throws(member)[:LATEST_ROLLS]


@compiled()
def _creature_rolls(member: Member) -> QuerySet[CreatureRoll]:
    return access.creature_rolls(member)[:LATEST_ROLLS]


@compiled()
def _fresh_throws(member: Member, character_id: int) -> QuerySet[Throw]:
    return access.throws(member).filter(character=character_id, created_at__gt=Now() - FRESH)[:1]


def last_thrown(member: Member, character_id: int) -> Thrown | None:
    """For a sheet, while it is fresh."""
    row = next(iter(_fresh_throws(member, character_id)), None)
    return thrown(member, row) if row else None


@dataclass(frozen=True)
class KnownCreatureRoll:
    template: ClassVar[str] = "table/creature_roll.html"
    held: ClassVar[bool] = False

    id: int
    created_at: datetime
    creature_name: str
    name: str
    dice: rules.Dice
    faces: tuple[int, ...]
    total: int
    rating: int
    success: bool
    lines: tuple[ShownLine, ...]
    private: bool

    @property
    def chance(self) -> Fraction:
        return self.dice.chance(self.rating)


def creature_roll(member: Member, row: CreatureRoll) -> KnownCreatureRoll:
    """Its lines, and which head rolled, stay the GM's even once it is shown."""
    return KnownCreatureRoll(
        id=row.pk,
        created_at=row.created_at,
        creature_name=numbered(row.creature_name, row.number if member.is_gm else 0),
        name=row.names.get(get_language(), row.names["en"])[:LONGEST],
        dice=rules.Dice(row.dice_count, row.dice_sides),
        faces=tuple(row.faces),
        total=row.total,
        rating=row.breakdown["rating"],
        success=row.breakdown["success"],
        lines=tuple(thaw(row.breakdown, decisive=True)) if member.is_gm else (),
        private=row.private,
    )


_PROJECTIONS: dict[type, Any] = {
    Roll: log.entry,
    RollCall: log.known_call,
    Throw: thrown,
    CreatureRoll: creature_roll,
}


def _projected(member: Member, rows: Iterable[Any]) -> list[Any]:
    return [_PROJECTIONS[type(row)](member, row) for row in rows]


def latest(member: Member) -> list[Any]:
    """A held verdict is never pushed out."""
    others = _projected(member, [*_throws(member), *_creature_rolls(member)])
    merged = sorted([*latest_entries(member), *others], key=attrgetter("created_at"), reverse=True)
    return [it for place, it in enumerate(merged) if place < LATEST_ROLLS or it.held]


def page(request: HttpRequest, member: Member, sources: list[QuerySet[Any]]) -> tuple["Page[Any]", list[Any]]:
    """One page of all these rows together, and its entries."""
    first, *rest = (
        rows.order_by()
        .prefetch_related(None)
        .annotate(source=Value(place))
        .values_list("source", "id", "created_at")
        for place, rows in enumerate(sources)
    )
    listed = paginated(request, first.union(*rest, all=True).order_by("-created_at", "-id", "source"))
    found = [
        rows.in_bulk([pk for source, pk, _at in listed if source == place])
        for place, rows in enumerate(sources)
    ]
    return listed, _projected(
        member, (found[source][pk] for source, pk, _at in listed if pk in found[source])
    )
