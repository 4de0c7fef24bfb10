"""How hard an encounter is, planned and now, and whether it is fair."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.bands import Band
from rules.encounter import AdventureLevel, Balance, Encounter, Purpose, Role, balance
from rules.house import BY_THE_BOOK, HouseRules
from rules.power import power
from rules.warnings import FairnessWarning, Severity, WarningCode


@dataclass(frozen=True, slots=True)
class Assessment:
    """`band` is the more dangerous of the two, and the one that the warnings go by."""

    encounter: Encounter
    planned: Balance
    now: Balance
    band: Band | None
    warnings: tuple[FairnessWarning, ...]


def assess(encounter: Encounter, house_rules: HouseRules = BY_THE_BOOK) -> Assessment:
    foes = power(encounter.foes)
    planned = balance(power(encounter.party.fresh()), foes, house_rules)
    now = balance(power(encounter.party), foes, house_rules)
    band = more_dangerous(planned.band, now.band)

    warnings = list(_band_warnings(encounter, band))
    if harder_than_planned(planned, now):
        warnings.append(FairnessWarning(WarningCode.HARDER_THAN_PLANNED, Severity.CAUTION))
    if encounter.party.adjustment > 0:
        warnings.append(FairnessWarning(WarningCode.SAFETY_MARGIN, Severity.CAUTION))
    warnings.sort(key=lambda warning: -list(Severity).index(warning.severity))
    return Assessment(encounter, planned, now, band, tuple(warnings))


def more_dangerous(*bands: Band | None) -> Band | None:
    return max(filter(None, bands), key=lambda band: band.rank, default=None)


def harder_than_planned(planned: Balance, now: Balance) -> bool:
    return planned.band is not None and (now.band is None or now.band.rank > planned.band.rank)


def _band_warnings(encounter: Encounter, band: Band | None) -> Iterator[FairnessWarning]:
    if band is Band.TOO_DEADLY:
        yield from _too_deadly_warnings(encounter)
    elif band is Band.DANGEROUS:
        expected = encounter.role in (Role.FINALE, Role.FIGHT_FOR_LIFE)
        yield FairnessWarning(WarningCode.DEATHS_POSSIBLE, Severity.CAUTION if expected else Severity.DANGER)
        if encounter.adventure is AdventureLevel.EASY:
            yield FairnessWarning(WarningCode.TOO_HARD_FOR_ADVENTURE, Severity.CAUTION)
    elif band is Band.HARD and encounter.role is Role.ORDINARY:
        yield FairnessWarning(WarningCode.HARD_OUTSIDE_MILESTONE, Severity.NOTE)
    elif band is Band.PATHETIC:
        yield FairnessWarning(WarningCode.MAY_NOT_COUNT, Severity.NOTE)


def _too_deadly_warnings(encounter: Encounter) -> Iterator[FairnessWarning]:
    no_way_out = not encounter.way_out.strip()
    match encounter.purpose:
        case Purpose.FIGHT:
            yield FairnessWarning(WarningCode.TOO_DEADLY_FIGHT, Severity.DANGER)
        case Purpose.AVOID:
            if not encounter.hint.strip():
                yield FairnessWarning(WarningCode.NEEDS_HINT, Severity.DANGER)
            if no_way_out:
                yield FairnessWarning(WarningCode.NEEDS_WAY_AROUND, Severity.DANGER)
        case Purpose.SURVIVE:
            if no_way_out:
                yield FairnessWarning(WarningCode.NEEDS_END_CONDITION, Severity.DANGER)
        case Purpose.PROVOKED:
            yield FairnessWarning(WarningCode.PROVOKED, Severity.NOTE)
