"""The choices that a campaign may make differently from the book and its rulings."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules import limits
from rules.character import Exhaustion
from rules.errors import RuleError, as_word, require_within, settle


class Rounding(StrEnum):
    DOWN = "down"
    UP = "up"


class LuckApplies(StrEnum):
    SAVES = "saves"
    ALL = "all"
    OFF = "off"


class Exactly75(StrEnum):
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class HouseRules:
    bonus_cap: bool = True
    crude_on_saves: bool = False
    average_rounding: Rounding = Rounding.DOWN
    luck_applies: LuckApplies = LuckApplies.SAVES
    exactly_75: Exactly75 = Exactly75.NORMAL
    exhaustion_penalties: Sequence[int] = (1, 2, 3)
    hold_verdicts: bool = False

    def __post_init__(self) -> None:
        if len(self.exhaustion_penalties) != 3:
            raise RuleError("three_penalties", "exhaustion_penalties")
        for penalty in self.exhaustion_penalties:
            require_within("exhaustion_penalties", penalty, limits.EXHAUSTION_PENALTY)
        settle(
            self,
            average_rounding=as_word("average_rounding", Rounding, self.average_rounding),
            luck_applies=as_word("luck_applies", LuckApplies, self.luck_applies),
            exactly_75=as_word("exactly_75", Exactly75, self.exactly_75),
            exhaustion_penalties=tuple(self.exhaustion_penalties),
        )

    def exhaustion_modifier(self, exhaustion: Exhaustion) -> int:
        """What this exhaustion does to every roll: 0 or less."""
        return -(0, *self.exhaustion_penalties)[exhaustion.level]


BY_THE_BOOK = HouseRules()
