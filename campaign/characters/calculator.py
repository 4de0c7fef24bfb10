"""A rating for a character who is typed into a calculator, where any skill or tag name is accepted."""

from collections.abc import Iterable, Mapping
from typing import Any

import rules
from campaign.characters.sheets import as_modifier, respelled
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.items.effects import Effect


def unsaved_character(
    check: rules.Check,
    attributes: Mapping[rules.Attribute, int],
    skills: Mapping[str, int] | None = None,
    modifiers: Iterable[Mapping[str, Any]] = (),
    **state: Any,
) -> tuple[rules.Character, rules.Check]:
    """The character and the check, with each skill and tag under one spelling."""
    skill_terms, tag_terms = Terms(words.SKILLS), Terms(words.TAGS)
    ranks = {skill_terms.learn(name): rank for name, rank in (skills or {}).items()}
    stacked = [
        as_modifier(
            row["source"], Effect(**{k: v for k, v in row.items() if k != "source"}), skill_terms, tag_terms
        )
        for row in modifiers
    ]
    return rules.Character(attributes, ranks, modifiers=stacked, **state), respelled(
        check, skill_terms, tag_terms
    )
