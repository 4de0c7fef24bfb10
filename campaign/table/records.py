"""A fight in the history."""

from contextlib import AbstractContextManager

from campaign.campaigns import history
from campaign.campaigns.content import Values
from campaign.table.change_names import describe_fight_change
from campaign.table.foes import watching_foes


class FightRecord(history.Record):
    def describe_change(self, before: Values, after: Values) -> str:
        return describe_fight_change(self.row, before, after)

    def watched(self) -> AbstractContextManager[None]:
        return watching_foes(self.row.campaign)
