"""The rules' refusals, put into the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.core.text import number, quote
from campaign.game import words
from rules import Attribute, RuleError

_MESSAGES = {
    "out_of_range": _("%(value)s is out of range: use %(low)s to %(high)s."),
    "unknown": _("“%(value)s” is not known."),
    "not_a_list": _("Give a list."),
    "not_dice": _("“%(value)s” is not dice. Write how many, then their sides, as in 3d12."),
    "no_sides": _("“%(value)s” does not say how many sides the dice have. Write it as in 3d12."),
    "dice_extra": _("Dice are only added up, so “%(extra)s” cannot follow them. Write it as in 3d12."),
    "dice_count": _("“%(value)s” has the wrong number of dice: roll %(low)s to %(high)s."),
    "dice_sides": _("“%(value)s” has the wrong number of sides: a die has %(low)s to %(high)s."),
    "not_a_throw": _("“%(value)s” is not dice. Write dice and what to add, as in 2d6+3."),
    "loose_sign": _("“%(value)s” has a sign with nothing after it. Write it as in 2d6+3."),
    "throw_extra": _(
        "A throw only adds and subtracts, so “%(extra)s” cannot follow its dice. Write it as in 2d6+3."
    ),
    "throw_terms": _("A throw adds up at most %(high)s parts."),
    "throw_length": _("A throw has at most %(high)s characters."),
    "impossible_total": _("These dice cannot total %(value)s: they give %(low)s to %(high)s."),
    "one_or_two_attributes": _("Choose one attribute, or two different ones to average."),
    "missing_attribute": _("The character has no score in %(attribute)s."),
    "skill_needed": _("A skill check must name its skill."),
    "three_penalties": _("Give three numbers: for light, medium and severe exhaustion."),
    "terrain": _("Terrain damage is 0, or %(low)s to %(high)s percent; %(value)s is neither."),
    "party_tier": _("Only foes have a tier."),
    "tier_needed": _("Every foe needs a tier."),
    "both_sides_shoot": _("Only one side can have free ranged rounds."),
}


def _shown(fact: object) -> str:
    if isinstance(fact, Attribute):
        return words.ATTRIBUTES[fact]
    return number(fact) if isinstance(fact, int) else quote(fact)


def explain(error: RuleError) -> str:
    return _MESSAGES[error.code] % {name: _shown(fact) for name, fact in error.facts.items()}


@contextmanager
def explained(field: str | None = None) -> Iterator[None]:
    """Turns a refusal by the rules into a validation error, on `field` if one is named."""
    try:
        yield
    except RuleError as error:
        problem = ValidationError(explain(error), error.code)
        raise (ValidationError({field: problem}) if field else problem) from error
