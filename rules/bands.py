"""The six bands of difficulty, and their edges."""

from enum import StrEnum
from fractions import Fraction

from rules.house import BY_THE_BOOK, Exactly75, HouseRules


class Band(StrEnum):
    PATHETIC = "pathetic"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    DANGEROUS = "dangerous"
    TOO_DEADLY = "too_deadly"

    @property
    def rank(self) -> int:
        """0 for the mildest. The keys themselves would sort by their spelling."""
        return _ORDER.index(self)

    @property
    def harder(self) -> "Band | None":
        return _ORDER[self.rank + 1] if self is not Band.TOO_DEADLY else None

    @property
    def easier(self) -> "Band | None":
        return _ORDER[self.rank - 1] if self is not Band.PATHETIC else None

    @property
    def top(self) -> Fraction | None:
        """The ratio at which the band ends; the last has no end."""
        return _TOPS.get(self)

    @property
    def bottom(self) -> Fraction:
        return _TOPS[self.easier] if self.easier else Fraction(0)


_ORDER = tuple(Band)
_TOPS = {
    Band.PATHETIC: Fraction(33, 100),
    Band.EASY: Fraction(50, 100),
    Band.NORMAL: Fraction(75, 100),
    Band.HARD: Fraction(90, 100),
    Band.DANGEROUS: Fraction(125, 100),
}
_GAUGE_END = Fraction(2)


def includes_top(band: Band, house_rules: HouseRules) -> bool:
    if band is Band.NORMAL:
        return house_rules.exactly_75 is Exactly75.NORMAL
    return band is not Band.PATHETIC


def band_of(ratio: Fraction, house_rules: HouseRules = BY_THE_BOOK) -> Band:
    """The band of the foes' power over the party's."""
    for band, top in _TOPS.items():
        if ratio < top or (ratio == top and includes_top(band, house_rules)):
            return band
    return Band.TOO_DEADLY


def gauge_position(ratio: Fraction, band: Band) -> Fraction:
    """Where a ratio stands, from 0 to 1, on a gauge that gives each band the same width."""
    within = (ratio - band.bottom) / ((band.top or _GAUGE_END) - band.bottom)
    # Kept off the edges, so that a marker always points into its own band.
    return (band.rank + Fraction(1, 20) + Fraction(9, 10) * min(within, Fraction(1))) / len(_ORDER)
