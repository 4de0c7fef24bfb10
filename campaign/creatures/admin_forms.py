"""A site creature's statistics in the admin, which has no lists of rows: a line each, as `name: value`."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.forms import AdminForm
from campaign.core.fields import MAX_TERMS, TextField, check_count
from campaign.core.forms import Form
from campaign.core.parsers import read_number
from campaign.core.text import plain
from campaign.core.vocabulary import Terms
from campaign.creatures.forms import SkillForm, ranks_of
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.game.free_rows import MAX_FREE_ROWS, CounterForm, FreeFieldForm, require_distinct_counters
from rules import limits

Lines = list[tuple[str, str]]


def _row(form: type[Form], **cells: str) -> dict[str, Any]:
    row = form(cells)
    row.require_valid()
    return row.cleaned_data


def _attributes(lines: Lines) -> dict[str, int]:
    return {str(words.ATTRIBUTES.read(name)): read_number(score, limits.SCORE) for name, score in lines}


def _skills(lines: Lines) -> dict[str, int]:
    return ranks_of([_row(SkillForm, name=name, rank=rank) for name, rank in lines], Terms(words.SKILLS))


def _free_fields(lines: Lines) -> list[dict[str, Any]]:
    return [_row(FreeFieldForm, name=name, value=value) for name, value in lines]


def _counters(lines: Lines) -> list[dict[str, Any]]:
    parts = ((name, *text.partition("/")) for name, text in lines)
    rows = [
        _row(CounterForm, name=name, value=it, maximum=most if slash else it)
        for name, it, slash, most in parts
    ]
    try:
        require_distinct_counters({"counters": rows})
    except ValidationError as error:
        raise ValidationError(error.messages) from error
    return rows


def _counted(row: dict[str, Any]) -> str:
    most = row.get("maximum")
    return str(row["value"]) if most == row["value"] else f"{row['value']}/{'' if most is None else most}"


class LinesField(TextField):
    """It stays text, so that two admins' edits merge as a text's do."""

    def __init__(
        self, label: Any, example: Any, reader: Callable[[Lines], Any], limit: int = MAX_FREE_ROWS
    ) -> None:
        super().__init__(label=label, help_text=example)
        self.reader, self.limit = reader, limit

    def read(self, text: str) -> Any:
        lines = [line.partition(":") for line in text.splitlines() if plain(line)]
        check_count(lines, self.limit)
        return self.reader([(name.strip(), value.strip()) for name, _colon, value in lines])

    def validate(self, value: str) -> None:
        self.read(value)


class CreatureAdminForm(AdminForm):
    counters_text = LinesField(_("Counters"), _("A line each: “HP: 34”, or “Arrows: 3/20”."), _counters)
    free_fields_text = LinesField(_("Free fields"), _("A line each: “Bite: 1d8+2”."), _free_fields)
    attributes_text = LinesField(_("Attributes"), _("A line each: “Wisdom: 7”."), _attributes)
    skills_text = LinesField(_("Skills"), _("A line each: “Athletics: 2”."), _skills, MAX_TERMS)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        row: Creature = self.instance
        stored = {
            "counters": [(it["name"], _counted(it)) for it in row.counters],
            "free_fields": [(it["name"], it["value"]) for it in row.free_fields],
            "attributes": [(words.ATTRIBUTES[name], score) for name, score in row.scores],
            "skills": [(words.SKILLS.label(name), rank) for name, rank in row.skills.items()],
        }
        for column, lines in stored.items():
            self.initial[f"{column}_text"] = "\n".join(f"{name}: {value}" for name, value in lines)

    def save(self, commit: bool = True) -> Any:
        for name, text in self.cleaned_data.items():
            if isinstance(field := self.fields[name], LinesField):
                setattr(self.instance, name.removesuffix("_text"), field.read(text))
        return super().save(commit)
