"""A fight's rows as the GM's screen draws them."""

from dataclasses import dataclass
from typing import Any

from campaign.characters.sheets import Sheet
from campaign.core.templatetags.display import address
from campaign.table.roster import Roster, Row

_OF_ROW = ("combatant", "name", "counters", "foe", "own_name", "spent", "played", "seen", "seen_name")
_OF_SHEET = ("id", "picture_id", "collapsed", "exhaustion", "exhaustion_modifier", "conditions")


@dataclass(frozen=True)
class Line:
    """`earlier` and `later` are the places beside it."""

    fight: Any
    row: Row
    sheet: Sheet | None
    earlier: int | None
    later: int | None

    @property
    def key(self) -> str:
        return str(self.row.id)

    @property
    def url(self) -> str:
        return address("combatant", self.fight.campaign_id, self.fight.pk, self.row.id)

    @property
    def count_url(self) -> str:
        return address("combatant-count", self.fight.campaign_id, self.fight.pk, self.row.id)

    @property
    def shown(self) -> dict[str, Any]:
        """Only what the row says, so that its markup is remembered through other changes."""
        sheet = self.sheet and {name: getattr(self.sheet, name) for name in _OF_SHEET}
        return {name: getattr(self.row, name) for name in _OF_ROW} | {"sheet": sheet, "fight": self.fight.pk}


def lines(roster: Roster, party: list[Sheet]) -> list[Line]:
    """Every foe, and this page of the party."""
    by_id, rows = {sheet.id: sheet for sheet in party}, roster.rows
    places = [None, *range(len(rows)), None]
    every = (
        Line(roster.fight, row, by_id.get(row.combatant.character or 0), earlier, later)
        for earlier, later, row in zip(places, places[2:], rows, strict=False)
    )
    return [it for it in every if it.sheet or it.row.foe]
