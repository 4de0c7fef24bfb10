"""An encounter that is being played."""

from rules.bands import Band
from rules.encounter import Encounter, Purpose
from rules.fairness import Assessment, assess, harder_than_planned, more_dangerous
from rules.house import BY_THE_BOOK, HouseRules
from rules.warnings import FairnessWarning, Severity, WarningCode


def assess_fight(
    planned: Encounter,
    standing: Encounter,
    *,
    hint_given: bool = False,
    house_rules: HouseRules = BY_THE_BOOK,
) -> Assessment:
    """The plan against a fresh party, beside whoever still stands on either side.

    Advice on planning comes too late now, so only two warnings remain.
    """
    before, now = assess(planned, house_rules).planned, assess(standing, house_rules).now
    warnings = []
    too_deadly = more_dangerous(before.band, now.band) is Band.TOO_DEADLY
    if too_deadly and standing.purpose is Purpose.AVOID and not hint_given:
        warnings.append(FairnessWarning(WarningCode.HINT_NOT_GIVEN, Severity.DANGER))
    if now.foes.head_count and harder_than_planned(before, now):
        warnings.append(FairnessWarning(WarningCode.HARDER_THAN_PLANNED, Severity.CAUTION))
    return Assessment(standing, before, now, now.band, tuple(warnings))
