"""A fight in the history."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.campaigns import history
from campaign.campaigns.content import Values
from campaign.table.change_names import describe_fight_change
from campaign.table.foes import watching_foes


class FightRecord(history.Record):
    def describe_change(self, before: Values, after: Values) -> str:
        return describe_fight_change(self.row, before, after)

    @contextmanager
    def watched(self) -> Iterator[None]:
        before = self._known()
        with watching_foes(self.row.campaign):
            yield
        if self._known() != before:
            history.playing(self.member)

    def _known(self) -> tuple[object, ...]:
        """What decides whether an evening tells of it, and to whom."""
        fight = self.row
        return fight.pk, fight.outcome, bool(fight.seen_turn), any(it["revealed"] for it in fight.foes)
