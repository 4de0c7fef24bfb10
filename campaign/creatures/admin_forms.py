"""A site creature's statistics in the admin."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.admin_lines import Lines, LinesField, LinesForm, read_fields, row_of
from campaign.core.fields import MAX_TERMS
from campaign.core.parsers import read_number
from campaign.core.vocabulary import Terms
from campaign.creatures.forms import SkillForm, ranks_of
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.game.free_rows import CounterForm, counter_text, require_distinct_counters
from rules import limits


def _attributes(lines: Lines) -> dict[str, int]:
    return {str(words.ATTRIBUTES.read(name)): read_number(score, limits.SCORE) for name, score in lines}


def _skills(lines: Lines) -> dict[str, int]:
    return ranks_of([row_of(SkillForm, name=name, rank=rank) for name, rank in lines], Terms(words.SKILLS))


def _counters(lines: Lines) -> list[dict[str, Any]]:
    parts = ((name, *text.partition("/")) for name, text in lines)
    rows = [
        row_of(CounterForm, name=name, value=it, maximum=most if slash else it)
        for name, it, slash, most in parts
    ]
    try:
        require_distinct_counters({"counters": rows})
    except ValidationError as error:
        raise ValidationError(error.messages) from error
    return rows


class CreatureAdminForm(LinesForm):
    counters_text = LinesField(_("Counters"), _("A line each: “HP: 34”, or “Arrows: 3/20”."), _counters)
    free_fields_text = LinesField(_("Free fields"), _("A line each: “Bite: 1d8+2”."), read_fields)
    attributes_text = LinesField(_("Attributes"), _("A line each: “Wisdom: 7”."), _attributes)
    skills_text = LinesField(_("Skills"), _("A line each: “Athletics: 2”."), _skills, MAX_TERMS)

    def stored_lines(self) -> dict[str, Iterable[tuple[str, Any]]]:
        row: Creature = self.instance
        return {
            "counters": [(it["name"], counter_text(it)) for it in row.counters],
            "free_fields": [(it["name"], it["value"]) for it in row.free_fields],
            "attributes": [(words.ATTRIBUTES[name], score) for name, score in row.scores],
            "skills": [(words.SKILLS.label(name), rank) for name, rank in row.skills.items()],
        }
