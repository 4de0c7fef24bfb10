"""The success rating, line by line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rules.character import Character
from rules.checks import Check, RollKind
from rules.dice import Dice
from rules.errors import RuleError
from rules.house import BY_THE_BOOK, HouseRules, LuckApplies, Rounding
from rules.modifiers import Modifier, stack
from rules.warnings import FairnessWarning, Severity, WarningCode

POINTS_PER_RANK = 2
CRUDE_PENALTY = -4
LONG_ODDS = Fraction(5, 100)


class LineKind(StrEnum):
    BASE = "base"
    SKILL = "skill"
    CRUDE = "crude"
    LUCK = "luck"
    BONUS = "bonus"
    PENALTY = "penalty"
    EXHAUSTION = "exhaustion"
    SITUATIONAL = "situational"


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    source: str
    value: int
    modifier: Modifier | None = None
    beaten_by: Modifier | None = None
    decisive: bool = False

    @property
    def applied(self) -> bool:
        return self.beaten_by is None


@dataclass(frozen=True, slots=True)
class Rating:
    """`chance` is None with no dice, and `success` with no total."""

    value: int
    lines: tuple[Line, ...]
    chance: Fraction | None
    success: bool | None
    warnings: tuple[FairnessWarning, ...]


def rate(
    character: Character,
    check: Check,
    dice: Dice | None = None,
    total: int | None = None,
    house_rules: HouseRules = BY_THE_BOOK,
) -> Rating:
    if dice and total is not None and total not in dice.totals:
        raise RuleError("impossible_total", "total", value=total, low=dice.totals[0], high=dice.totals[-1])
    modifiers = [modifier for modifier in character.modifiers if modifier.applies_to(check)]
    cap = house_rules.bonus_cap
    lines = [
        *_own_lines(character, check, house_rules),
        *(
            Line(LineKind.BONUS if it.value > 0 else LineKind.PENALTY, it.source, it.value, it, beaten_by)
            for it, beaten_by in stack(modifiers, cap=cap)
        ),
        *_circumstances(character, check, house_rules),
    ]
    value = sum(line.value for line in lines if line.applied)
    if total is not None:
        lines = [
            replace(line, decisive=(total <= value) != (total <= value - _worth(line, modifiers, cap)))
            for line in lines
        ]
    chance = dice.chance(value) if dice else None
    success = None if total is None else total <= value
    return Rating(
        value, tuple(lines), chance, success, tuple(_warnings(check, lines, modifiers, chance, cap))
    )


def _own_lines(character: Character, check: Check, house_rules: HouseRules) -> Iterator[Line]:
    yield Line(LineKind.BASE, "+".join(check.attributes), _base(character, check, house_rules))

    is_save = check.kind is RollKind.SAVE
    if check.skill:
        crude = (not is_save or house_rules.crude_on_saves) if check.crude is None else check.crude
        if rank := character.skills.get(check.skill, 0):
            yield Line(LineKind.SKILL, check.skill, POINTS_PER_RANK * rank)
        elif crude:
            yield Line(LineKind.CRUDE, "crude", CRUDE_PENALTY)

    lucky = house_rules.luck_applies is LuckApplies.ALL or (
        is_save and house_rules.luck_applies is LuckApplies.SAVES
    )
    if character.luck_modifier and (lucky if check.luck is None else check.luck):
        yield Line(LineKind.LUCK, "luck_modifier", character.luck_modifier)


def _base(character: Character, check: Check, house_rules: HouseRules) -> int:
    for attribute in check.attributes:
        if attribute not in character.attributes:
            raise RuleError("missing_attribute", "attributes", attribute=attribute)
    base, half = divmod(sum(character.attributes[name] for name in check.attributes), len(check.attributes))
    return base + half if house_rules.average_rounding is Rounding.UP else base


def _circumstances(character: Character, check: Check, house_rules: HouseRules) -> Iterator[Line]:
    if tired := house_rules.exhaustion_modifier(character.exhaustion):
        yield Line(LineKind.EXHAUSTION, "exhaustion", tired)
    if check.situational:
        yield Line(LineKind.SITUATIONAL, "situational", check.situational)


def _stacked_sum(modifiers: Sequence[Modifier], cap: bool) -> int:
    return sum(modifier.value for modifier, beaten_by in stack(modifiers, cap=cap) if beaten_by is None)


def _worth(line: Line, modifiers: Sequence[Modifier], cap: bool) -> int:
    """How far the rating would fall without this line's source, once beaten bonuses step in."""
    if line.kind is LineKind.BASE or not line.applied:
        return 0
    if line.modifier is None:
        return line.value
    others = [modifier for modifier in modifiers if modifier.source_id != line.modifier.source_id]
    return _stacked_sum(modifiers, cap) - _stacked_sum(others, cap)


def _warnings(
    check: Check, lines: Sequence[Line], modifiers: Sequence[Modifier], chance: Fraction | None, cap: bool
) -> Iterator[FairnessWarning]:
    is_save = check.kind is RollKind.SAVE
    if chance == 0:
        yield FairnessWarning(WarningCode.CANNOT_SUCCEED, Severity.DANGER)
    elif is_save and chance is not None and chance < LONG_ODDS:
        yield FairnessWarning(WarningCode.LONG_ODDS, Severity.CAUTION)
    if is_save and any(line.kind is LineKind.CRUDE for line in lines):
        yield FairnessWarning(WarningCode.CRUDE_ON_SAVE, Severity.CAUTION)
    if not cap and _stacked_sum(modifiers, cap=True) != _stacked_sum(modifiers, cap=False):
        yield FairnessWarning(WarningCode.BONUSES_STACKING, Severity.NOTE)
