"""Warnings as data. They advise the GM and never block."""

from dataclasses import dataclass
from enum import StrEnum


class WarningCode(StrEnum):
    TOO_DEADLY_FIGHT = "too_deadly_fight"
    NEEDS_HINT = "needs_hint"
    NEEDS_WAY_AROUND = "needs_way_around"
    NEEDS_END_CONDITION = "needs_end_condition"
    PROVOKED = "provoked"
    HINT_NOT_GIVEN = "hint_not_given"
    DEATHS_POSSIBLE = "deaths_possible"
    TOO_HARD_FOR_ADVENTURE = "too_hard_for_adventure"
    HARD_OUTSIDE_MILESTONE = "hard_outside_milestone"
    MAY_NOT_COUNT = "may_not_count"
    HARDER_THAN_PLANNED = "harder_than_planned"
    SAFETY_MARGIN = "safety_margin"
    CRUDE_ON_SAVE = "crude_on_save"
    BONUSES_STACKING = "bonuses_stacking"
    CANNOT_SUCCEED = "cannot_succeed"
    LONG_ODDS = "long_odds"
    HARD_FIGHTS_IN_A_ROW = "hard_fights_in_a_row"


class Severity(StrEnum):
    NOTE = "note"
    CAUTION = "caution"
    DANGER = "danger"


_OUR_OWN = {WarningCode.CANNOT_SUCCEED, WarningCode.LONG_ODDS, WarningCode.HARD_FIGHTS_IN_A_ROW}


@dataclass(frozen=True, slots=True)
class FairnessWarning:
    code: WarningCode
    severity: Severity

    @property
    def from_book(self) -> bool:
        """False for the product's own advice."""
        return self.code not in _OUR_OWN
