"""The table as it looks from a player's seat. Each part is loaded only if the page shows it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.utils import timezone

from campaign.campaigns.models import Member
from campaign.characters import sheets
from campaign.table import access, log
from campaign.table.foes import revealed_foes

LATEST_ROLLS = 8
# After this long, a result belongs to the log and no longer to the top of the sheet.
FRESH = timedelta(minutes=30)


def latest_entries(member: Member) -> list[log.Entry]:
    return [log.entry(member, roll) for roll in access.rolls(member)[:LATEST_ROLLS]]


@dataclass
class Seat:
    """With a `sheet`, for that character alone."""

    member: Member
    sheet: sheets.Sheet | None = None

    @cached_property
    def turns(self) -> list[tuple[log.Call, log.Turn]]:
        """The rolls that wait for this player."""
        calls = access.open_calls(self.member)
        mine = [self.sheet] if self.sheet else sheets.sheets(self.member) if calls else []
        return [
            (call, turn)
            for call in (log.known_call(self.member, row, mine) for row in calls)
            for turn in call.turns
            if turn.waiting and turn.character in (sheet.id for sheet in mine)
        ]

    @cached_property
    def last(self) -> log.Entry | None:
        whose = {"character": self.sheet.id} if self.sheet else {"character__player": self.member}
        roll = access.rolls(self.member).filter(**whose).first()
        return log.entry(self.member, roll) if roll else None

    @property
    def fresh(self) -> log.Entry | None:
        return self.last if self.last and self.last.created_at > timezone.now() - FRESH else None

    @cached_property
    def rolls(self) -> list[log.Entry]:
        return latest_entries(self.member)

    @cached_property
    def shown_text(self) -> str:
        return access.stage(self.member).shown_text

    @cached_property
    def foes(self) -> list[dict[str, Any]]:
        return revealed_foes(self.member.campaign)
