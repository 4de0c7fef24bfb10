"""Melestra's rules: exact arithmetic on frozen values, with no display text.

The names in `__all__` are the public surface; the modules behind them may move.
"""

from rules import limits
from rules.bands import Band, band_of
from rules.brief import Brief, Kind, Shape
from rules.character import Character, Exhaustion, armour_bonus
from rules.checks import READY_MADE, Attribute, Check, RollKind
from rules.dice import LADDER, Dice, Difficulty, parse_dice
from rules.encounter import AdventureLevel, Balance, Encounter, Purpose, Role
from rules.errors import RuleError
from rules.fairness import Assessment, assess
from rules.fight import assess_fight
from rules.fixes import Fix, fixes_for, one_band_easier, one_band_harder
from rules.generator import Generated, Reason, Suggestion, generate
from rules.house import Exactly75, HouseRules, LuckApplies, Rounding
from rules.modifiers import Modifier
from rules.party_odds import all_succeed, any_succeeds, dice_for
from rules.percents import chance_percent, ratio_percent
from rules.power import Member, MemberPower, Power, Side, Tier
from rules.rating import Line, LineKind, Rating, rate
from rules.rebalance import FoeChange
from rules.throws import Throw, find_throws, parse_throw
from rules.warnings import FairnessWarning, Severity, WarningCode

__all__ = [
    "LADDER",
    "READY_MADE",
    "AdventureLevel",
    "Assessment",
    "Attribute",
    "Balance",
    "Band",
    "Brief",
    "Character",
    "Check",
    "Dice",
    "Difficulty",
    "Encounter",
    "Exactly75",
    "Exhaustion",
    "FairnessWarning",
    "Fix",
    "FoeChange",
    "Generated",
    "HouseRules",
    "Kind",
    "Line",
    "LineKind",
    "LuckApplies",
    "Member",
    "MemberPower",
    "Modifier",
    "Power",
    "Purpose",
    "Rating",
    "Reason",
    "Role",
    "RollKind",
    "Rounding",
    "RuleError",
    "Severity",
    "Shape",
    "Side",
    "Suggestion",
    "Throw",
    "Tier",
    "WarningCode",
    "all_succeed",
    "any_succeeds",
    "armour_bonus",
    "assess",
    "assess_fight",
    "band_of",
    "chance_percent",
    "dice_for",
    "find_throws",
    "fixes_for",
    "generate",
    "limits",
    "one_band_easier",
    "one_band_harder",
    "parse_dice",
    "parse_throw",
    "rate",
    "ratio_percent",
]
