"""A fight's rows as the GM's screen draws them."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from campaign.characters.sheets import Sheet
from campaign.core.templatetags.display import address
from campaign.core.templatetags.folds import is_drawn
from campaign.table.roster import Roster, Row

# A character's save ratings, by attribute.
Saves = dict[str, int]
_OF_ROW = (
    "combatant",
    "name",
    "counters",
    "foe",
    "own_name",
    "spent",
    "played",
    "seen",
    "seen_name",
    "key",
    "standing",
)
_OF_SHEET = ("id", "picture_id", "collapsed", "exhaustion", "exhaustion_modifier", "conditions")


@dataclass(frozen=True)
class Line:
    """`earlier` and `later` are the places beside it."""

    fight: Any
    row: Row
    sheet: Sheet | None
    saves: Saves | None
    earlier: int | None
    later: int | None
    has_menu: bool

    @property
    def shown(self) -> dict[str, Any]:
        """Only what the row says, so that its markup is remembered through other changes."""
        ids = (self.fight.campaign_id, self.fight.pk, self.row.id)
        return {name: getattr(self.row, name) for name in _OF_ROW} | {
            "sheet": self.sheet and {name: getattr(self.sheet, name) for name in _OF_SHEET},
            "saves": self.saves,
            "fight": self.fight.pk,
            "acting": self.row.id == self.fight.turn,
            "url": address("combatant", *ids),
            "count_url": address("combatant-count", *ids),
        }


def lines(request: HttpRequest, roster: Roster, party: list[tuple[Sheet, Saves]]) -> list[Line]:
    """Every foe, and this page of the party."""
    by_id, rows = {sheet.id: (sheet, saves) for sheet, saves in party}, roster.rows
    places = [None, *range(len(rows)), None]
    found = []
    for earlier, later, row in zip(places, places[2:], rows, strict=False):
        sheet, saves = by_id.get(row.combatant.character or 0, (None, None))
        if sheet or row.foe:
            has_menu = is_drawn(request, f"combatant-{row.id}-menu")
            found.append(Line(roster.fight, row, sheet, saves, earlier, later, has_menu))
    return found
