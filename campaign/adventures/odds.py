"""A prepared check, for everyone in the party."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import rules
from campaign.adventures.models import PreparedCheck
from campaign.campaigns.models import Member
from campaign.characters.display import Rung, ShownRating, show_rating
from campaign.characters.sheets import Sheet, party_sheets
from campaign.core.text import listed
from campaign.game.warnings import ShownWarning

# A page gives the odds of its first checks, up to this many characters' rows in all.
MOST_ROWS = 1000


@dataclass(frozen=True)
class PartyOdds:
    """Those who are away are listed, and left out of the party's chances and of the warnings."""

    dice: rules.Dice
    rows: list[tuple[Sheet, ShownRating]]

    @cached_property
    def columns(self) -> list[rules.Dice]:
        return [*rules.LADDER, *([] if self.dice in rules.LADDER else [self.dice])]

    @property
    def table(self) -> list[tuple[Sheet, ShownRating, list[Rung]]]:
        return [
            (sheet, shown, [Rung(dice, dice.chance(shown.rating.value)) for dice in self.columns])
            for sheet, shown in self.rows
        ]

    @cached_property
    def _chances(self) -> list[Fraction]:
        return [self.dice.chance(shown.rating.value) for sheet, shown in self.rows if sheet.present]

    @property
    def all_succeed(self) -> Fraction | None:
        return rules.all_succeed(self._chances) if self._chances else None

    @property
    def any_succeeds(self) -> Fraction | None:
        return rules.any_succeeds(self._chances) if self._chances else None

    @cached_property
    def warnings(self) -> list[ShownWarning]:
        """Each warning once, with the names of those whom it concerns."""
        concerned: dict[ShownWarning, list[str]] = {}
        for sheet, shown in self.rows:
            for warning in shown.warnings if sheet.present else ():
                concerned.setdefault(warning, []).append(sheet.name)
        return [replace(it, title=f"{it.title} ({listed(names)})") for it, names in concerned.items()]


def party_odds(party: Sequence[Sheet], check: rules.Check, dice: rules.Dice) -> PartyOdds:
    rows = [(it, show_rating(it.for_rules, check, dice, it.rate(check, dice), warn=True)) for it in party]
    return PartyOdds(dice, rows)


def odds_by_check(member: Member, checks: Sequence[PreparedCheck]) -> dict[int, PartyOdds]:
    party = party_sheets(member) if checks else []
    fitting = checks[: MOST_ROWS // max(len(party), 1)]
    return {row.pk: party_odds(party, row.roll_check, row.dice) for row in fitting}
