"""Two sides set against each other."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor

from rules.bands import Band, band_of, includes_top
from rules.errors import RuleError, as_word, settle
from rules.house import HouseRules
from rules.percents import ratio_percent
from rules.power import Power, Side


class Purpose(StrEnum):
    FIGHT = "fight"
    AVOID = "avoid"
    SURVIVE = "survive"
    PROVOKED = "provoked"


class Role(StrEnum):
    ORDINARY = "ordinary"
    MILESTONE = "milestone"
    FINALE = "finale"
    FIGHT_FOR_LIFE = "fight_for_life"


class AdventureLevel(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Encounter:
    """`adventure` is how hard the GM marked the adventure that holds it, if one does."""

    party: Side
    foes: Side
    purpose: Purpose = Purpose.FIGHT
    role: Role = Role.ORDINARY
    hint: str = ""
    way_out: str = ""
    adventure: AdventureLevel | None = None

    def __post_init__(self) -> None:
        if any(member.tier for member in self.party.members):
            raise RuleError("party_tier", "party")
        if not all(member.tier for member in self.foes.members):
            raise RuleError("tier_needed", "foes")
        if self.adventure is not None:
            settle(self, adventure=as_word("adventure", AdventureLevel, self.adventure))
        require_one_side_shoots(self.party.free_ranged_rounds, self.foes.free_ranged_rounds)
        settle(self, purpose=as_word("purpose", Purpose, self.purpose), role=as_word("role", Role, self.role))


def require_one_side_shoots(party_rounds: int, foe_rounds: int) -> None:
    if party_rounds and foe_rounds:
        raise RuleError("both_sides_shoot", "free_ranged_rounds")


@dataclass(frozen=True, slots=True)
class Balance:
    """The last four are None with no foes, or with a party of no power.

    `points_left` is how many points of foes can join before the band changes; the last band has none.
    """

    party: Power
    foes: Power
    ratio: Fraction | None = None
    percent: Decimal | None = None
    band: Band | None = None
    points_left: int | None = None

    @property
    def on_border(self) -> bool:
        """Exactly 75%, which the book puts in both normal and hard."""
        return self.ratio == Band.NORMAL.top


def balance(party: Power, foes: Power, house_rules: HouseRules) -> Balance:
    if not party.total or not foes.head_count:
        return Balance(party, foes)
    ratio = foes.total / party.total
    band = band_of(ratio, house_rules)
    most = most_points(band, party.total, foes.side, house_rules)
    left = None if most is None else most - foes.heads
    return Balance(party, foes, ratio, ratio_percent(ratio, house_rules), band, left)


def most_points(band: Band, party_power: Fraction, foes: Side, house_rules: HouseRules) -> int | None:
    """The most that the foes' heads may add up to, before terrain and adjustment, and not pass this band."""
    if band.top is None:
        return None
    edge = (band.top * party_power - foes.adjustment) * 100 / (100 - foes.terrain_percent)
    return floor(edge) if includes_top(band, house_rules) else ceil(edge) - 1


def least_points(band: Band, party_power: Fraction, foes: Side, house_rules: HouseRules) -> int:
    """The least that the foes' heads may add up to, before terrain and adjustment, and reach this band."""
    below = most_points(band.easier, party_power, foes, house_rules) if band.easier else None
    return 0 if below is None else max(0, below + 1)
