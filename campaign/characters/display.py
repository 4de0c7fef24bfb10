"""A rating in words, for pages and the API."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.utils.translation import gettext as _

import rules
from campaign.characters.check_names import describe
from campaign.core.text import isolate
from campaign.game import words
from campaign.game.warnings import ShownWarning
from rules import LineKind, WarningCode


@dataclass(frozen=True)
class ShownLine:
    line: rules.Line
    label: str
    note: str


@dataclass(frozen=True)
class Rung:
    dice: rules.Dice
    chance: Fraction

    @property
    def percent(self) -> int:
        return int(rules.chance_percent(self.chance, places=0))

    @property
    def tint(self) -> int:
        """One of five shades, from hopeless to safe."""
        return min(self.percent // 20, 4)


@dataclass(frozen=True)
class ShownRating:
    check: rules.Check
    dice: rules.Dice | None
    rating: rules.Rating
    character: rules.Character
    warnings: list[ShownWarning]

    @cached_property
    def lines(self) -> list[ShownLine]:
        return [ShownLine(it, _label(it, self.character, self.check), _note(it)) for it in self.rating.lines]

    @property
    def description(self) -> str:
        return describe(self.check)

    @property
    def ladder(self) -> list[Rung]:
        return [Rung(dice, dice.chance(self.rating.value)) for dice in rules.LADDER]


def show_rating(
    character: rules.Character,
    check: rules.Check,
    dice: rules.Dice | None,
    rating: rules.Rating,
    *,
    warn: bool,
) -> ShownRating:
    return ShownRating(check, dice, rating, character, [show_warning(it) for it in rating.warnings if warn])


def _label(line: rules.Line, character: rules.Character, check: rules.Check) -> str:
    match line.kind:
        case LineKind.BASE if len(check.attributes) == 1:
            return words.ATTRIBUTES[check.attributes[0]]
        case LineKind.BASE:
            first, second = (f"{words.ATTRIBUTES[it]} {character.attributes[it]}" for it in check.attributes)
            return _("Average of %(first)s and %(second)s") % {"first": first, "second": second}
        case LineKind.SKILL:
            skill = isolate(words.SKILLS.label(line.source))
            return _("%(skill)s, rank %(rank)s") % {"skill": skill, "rank": character.skills[line.source]}
        case LineKind.CRUDE:
            return _("Crude roll: no %(skill)s") % {"skill": isolate(words.SKILLS.label(check.skill or ""))}
        case LineKind.LUCK:
            return _("Luck modifier")
        case LineKind.EXHAUSTION:
            return words.EXHAUSTION[character.exhaustion]
        case LineKind.SITUATIONAL:
            return _("Situational modifier")
    return words.CONDITIONS.label(line.source)


def _note(line: rules.Line) -> str:
    if line.beaten_by and line.kind is LineKind.PENALTY:
        return _("one source counts once")
    if line.beaten_by:
        return _("beaten by %(source)s") % {"source": isolate(line.beaten_by.source)}
    if line.modifier and line.kind is LineKind.BONUS:
        return _("general bonus") if line.modifier.general else _("specific bonus")
    return ""


def show_warning(warning: rules.FairnessWarning) -> ShownWarning:
    title, advice = {
        WarningCode.CANNOT_SUCCEED: (
            _("This roll cannot succeed"),
            _("Even the lowest total is above the rating. Choose easier dice, or call for no roll."),
        ),
        WarningCode.LONG_ODDS: (
            _("Long odds for a save"),
            _("It succeeds less than once in twenty tries. If failing is fatal, consider easier dice."),
        ),
        WarningCode.CRUDE_ON_SAVE: (
            _("A crude penalty on a save"),
            _("It can make the game too lethal. You can turn it off in the house rules."),
        ),
        WarningCode.BONUSES_STACKING: (
            _("Bonuses are stacking"),
            _("The book suggests a cap, which would lower this rating. It is one of the house rules."),
        ),
    }[warning.code]
    return ShownWarning(warning, title, advice)
