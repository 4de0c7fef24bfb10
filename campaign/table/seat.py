"""The table as it looks from a player's seat."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign.campaigns.models import Member
from campaign.characters import sheets
from campaign.table import access, log
from campaign.table.foes import revealed_foes

LATEST_ROLLS = 8
# After this long, a result belongs to the log and no longer to the top of the sheet.
FRESH = timedelta(minutes=30)


def latest_entries(member: Member) -> list[log.KnownRoll]:
    return [log.entry(member, roll) for roll in access.rolls(member)[:LATEST_ROLLS]]


@dataclass(frozen=True)
class Seat:
    sheet: sheets.Sheet | None
    turns: list[tuple[log.Call, log.Turn]]
    last: log.KnownRoll | None
    shown_text: str
    foes: list[dict[str, Any]]

    @property
    def fresh(self) -> log.KnownRoll | None:
        return self.last if self.last and self.last.created_at > timezone.now() - FRESH else None


def seat_of(member: Member, sheet: sheets.Sheet | None = None) -> Seat:
    """With a `sheet`, for that character alone. A GM has no need of what the players are shown."""
    whose = {"character": sheet.id} if sheet else {"character__player": member}
    roll = access.rolls(member).filter(**whose).first()
    return Seat(
        sheet,
        _turns(member, sheet),
        log.entry(member, roll) if roll else None,
        "" if member.is_gm else access.stage(member).shown_text,
        [] if member.is_gm else revealed_foes(member.campaign),
    )


def _turns(member: Member, sheet: sheets.Sheet | None) -> list[tuple[log.Call, log.Turn]]:
    """The rolls that wait for this player, for as many of their characters as a page holds."""
    if sheet:
        calls, mine = access.open_calls(member, [sheet.id], character=sheet.id), [sheet]
    else:
        calls = access.open_calls(member)
        ids = {it.pk for call in calls for it in call.characters.all() if log.waits_for(call, it.pk)}
        mine = sheets.sheets(member, pk__in=sorted(ids)[: sheets.PARTY_PAGE]) if ids else []
    return [
        (call, turn)
        for call in (log.known_call(member, row, mine) for row in calls)
        for turn in call.turns
        if turn.waiting and turn.character in (it.id for it in mine)
    ]
