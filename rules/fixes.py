"""Ways to mend a warning, or to move an encounter by a band. None raises the party's adjustment."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.bands import Band
from rules.encounter import Purpose, Role
from rules.fairness import Assessment, assess
from rules.house import BY_THE_BOOK, HouseRules
from rules.rebalance import Changes, Scales, changed
from rules.warnings import WarningCode

_TO_WRITE = {
    WarningCode.NEEDS_HINT: "hint",
    WarningCode.NEEDS_WAY_AROUND: "way_out",
    WarningCode.NEEDS_END_CONDITION: "way_out",
}


@dataclass(frozen=True, slots=True)
class Fix:
    """One change, and the `result` of making it. `write` names a text that only the GM can supply."""

    result: Assessment
    foes: Changes = ()
    purpose: Purpose | None = None
    role: Role | None = None
    party_adjustment: int | None = None
    write: str | None = None

    def clears(self, code: WarningCode) -> bool:
        return all(warning.code != code for warning in self.result.warnings)


def fixes_for(
    assessment: Assessment, code: WarningCode, house_rules: HouseRules = BY_THE_BOOK
) -> tuple[Fix, ...]:
    """For one of its warnings: the smallest change to the foes, then the other ways out."""
    if all(warning.code != code for warning in assessment.warnings):
        return ()
    return tuple(_fixes(assessment, WarningCode(code), house_rules))


def one_band_easier(assessment: Assessment, house_rules: HouseRules = BY_THE_BOOK) -> Fix | None:
    """By the planned band. It goes further only where no small change lands in the next band."""
    band = assessment.planned.band and assessment.planned.band.easier
    if band is None:
        return None
    scales = Scales(assessment.encounter.foes, assessment.planned.party.total, house_rules)
    return _with_foes(assessment, scales.topped_up(scales.down_to(band), band), house_rules)


def one_band_harder(assessment: Assessment, house_rules: HouseRules = BY_THE_BOOK) -> Fix | None:
    band = assessment.planned.band and assessment.planned.band.harder
    if band is None:
        return None
    scales = Scales(assessment.encounter.foes, assessment.planned.party.total, house_rules)
    return _with_foes(assessment, scales.up_to(band), house_rules)


def _with_foes(assessment: Assessment, changes: Changes, house_rules: HouseRules) -> Fix | None:
    if not changes:
        return None
    encounter = replace(assessment.encounter, foes=changed(assessment.encounter.foes, changes))
    return Fix(assess(encounter, house_rules), changes)


def _fixes(assessment: Assessment, code: WarningCode, house_rules: HouseRules) -> Iterator[Fix]:
    encounter = assessment.encounter

    def in_the_story(**change: Any) -> Fix:
        return Fix(assess(replace(encounter, **change), house_rules), **change)

    if code is WarningCode.SAFETY_MARGIN:
        unpriced = replace(encounter, party=replace(encounter.party, adjustment=0))
        yield Fix(assess(unpriced, house_rules), party_adjustment=0)
        return
    if code in _TO_WRITE:
        yield Fix(assessment, write=_TO_WRITE[code])
    yield from _rebalanced(assessment, code, house_rules)
    if code is WarningCode.TOO_DEADLY_FIGHT:
        yield from (in_the_story(purpose=purpose) for purpose in (Purpose.AVOID, Purpose.SURVIVE))
    elif code is WarningCode.HARD_OUTSIDE_MILESTONE:
        yield in_the_story(role=Role.MILESTONE)
    elif code is WarningCode.DEATHS_POSSIBLE and encounter.role in (Role.ORDINARY, Role.MILESTONE):
        yield from (in_the_story(role=role) for role in (Role.FINALE, Role.FIGHT_FOR_LIFE))


def _rebalanced(assessment: Assessment, code: WarningCode, house_rules: HouseRules) -> Iterator[Fix]:
    # Warnings go by the worse reading, which is the present one unless the party has no power left.
    worse = assessment.now if assessment.now.band else assessment.planned
    scales = Scales(assessment.encounter.foes, worse.party.total, house_rules)
    if code is WarningCode.HARDER_THAN_PLANNED:
        yield from _back_to_plan(assessment, scales) if assessment.now.band else ()
    elif worse.band:
        easier = worse.band.easier
        band, sign = (easier, -1) if easier else (Band.EASY, 1)
        for changes in dict.fromkeys([scales.smallest(band, sign), *scales.by_head_counts(band, sign)]):
            yield from filter(None, [_with_foes(assessment, changes, house_rules)])


def _back_to_plan(assessment: Assessment, scales: Scales) -> Iterator[Fix]:
    """As hard now as was planned. That lowers the plan too, so a second fix may be needed to level them."""
    band = assessment.planned.band
    while band and (fix := _with_foes(assessment, scales.smallest(band, -1), scales.house_rules)):
        level = fix.clears(WarningCode.HARDER_THAN_PLANNED)
        if level or band is assessment.planned.band:
            yield fix
        band = None if level else band.easier
