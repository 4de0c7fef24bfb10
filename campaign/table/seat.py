"""The table as it looks from a player's seat."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from campaign.campaigns.models import Member
from campaign.characters import sheets
from campaign.journal import shown
from campaign.table import access, log
from campaign.table.foes import SeenFight, seen_fight
from campaign.table.models import Roll

LATEST_ROLLS, MOST_HELD = 8, 20
# After this long, a result belongs to the log and no longer to the top of the sheet.
FRESH = timedelta(minutes=30)


def latest_entries(member: Member) -> list[log.KnownRoll]:
    return [log.entry(member, roll) for roll in _latest(member)]


@access.compiled_rolls
def _latest(member: Member) -> QuerySet[Roll]:
    """A verdict that is held stays before the GM, however many rolls come after it."""
    rows = access.rolls(member)
    ids = rows.values("pk")[:LATEST_ROLLS]
    if member.is_gm:
        ids = ids.union(rows.filter(held=True).values("pk")[:MOST_HELD])
    return rows.filter(pk__in=ids)


@dataclass(frozen=True)
class Seat:
    sheet: sheets.Sheet | None
    turns: list[tuple[log.Call, log.Turn]]
    last: log.KnownRoll | None
    results: list[log.KnownRoll]
    standing: list[shown.Shown] = field(default_factory=list)
    shown_text: str = ""
    fight: SeenFight = field(default_factory=SeenFight)

    @property
    def fresh(self) -> log.KnownRoll | None:
        return self.last if self.last and self.last.created_at > timezone.now() - FRESH else None


def seat_of(member: Member, sheet: sheets.Sheet | None = None, loaded: Iterable[sheets.Sheet] = ()) -> Seat:
    """`loaded` are sheets of the member's that need not be read again."""
    seat = own_rolls(member, sheet, loaded)
    if member.is_gm:
        return seat
    return replace(seat, **shown_to(member), fight=seen_fight(member.campaign))


def shown_to(member: Member) -> dict[str, Any]:
    return {"standing": shown.standing(member), "shown_text": access.stage(member).shown_text}


@access.compiled_rolls
def _lately_rolled(member: Member, sheet_id: int | None) -> QuerySet[Roll]:
    """On any of their sheets, a player has the rolls of all their characters. A GM has only that sheet's."""
    rows, since = access.rolls(member), Now() - FRESH
    mine = (
        rows.filter(character=sheet_id)
        if sheet_id and member.is_gm
        else rows.filter(character__player=member)
    )
    last = (rows.filter(character=sheet_id) if sheet_id else mine).values("pk")[:1]
    latest = mine.filter(created_at__gt=since).values("pk")[:1]
    late = [mine.filter(it).values("pk")[:MOST_HELD] for it in (Q(held=True), Q(verdict_at__gt=since))]
    return rows.filter(pk__in=last.union(latest, *late))


def own_rolls(member: Member, sheet: sheets.Sheet | None, loaded: Iterable[sheets.Sheet] = ()) -> Seat:
    found, since = _lately_rolled(member, sheet.id if sheet else None), timezone.now() - FRESH
    roll = next((it for it in found if not sheet or it.character_id == sheet.id), None)
    recent = [it for it in found if it.held or (it.verdict_at or it.created_at) > since]
    return Seat(
        sheet,
        _turns(member, sheet, loaded),
        log.entry(member, roll) if roll else None,
        # One that was just made from this sheet is shown where it was made.
        [
            log.entry(member, it)
            for it in recent
            if not (sheet and it is roll and it.call.own and it.created_at > since)
        ],
    )


def _turns(
    member: Member, sheet: sheets.Sheet | None, loaded: Iterable[sheets.Sheet]
) -> list[tuple[log.Call, log.Turn]]:
    """The rolls that wait for this player, a page of characters at most."""
    if sheet and member.is_gm:
        calls = access.open_calls(member, [sheet.id], character=sheet.id)
    else:
        calls = access.open_calls(member)
    waiting = {it.pk for call in calls for it in call.called if log.waits_for(call, it.pk)}
    ids = sorted(waiting)[: sheets.PARTY_PAGE] + ([sheet.id] if sheet else [])
    rated = [sheet] if sheet else [it for it in loaded if it.id in ids]
    others = [] if sheet and member.is_gm else sorted(set(ids) - {it.id for it in rated})
    rated += sheets.sheets(member, pk__in=others) if others else []
    turns = [
        (call, turn)
        for call in (log.known_call(member, row, rated) for row in calls)
        for turn in call.turns
        if turn.waiting and turn.character in ids
    ]
    return sorted(turns, key=lambda it: bool(sheet and it[1].character != sheet.id))
