"""A parsed file and its plan, as the import page shows them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogue_files import other_columns
from campaign.catalogue_files.columns import APPLIES, Kind
from campaign.catalogue_files.forms import MOST_UNKNOWNS
from campaign.catalogue_files.header import Heading
from campaign.catalogue_files.levels import level_of
from campaign.catalogue_files.other_columns import FIELD, IGNORE, LABELS, TARGETS
from campaign.catalogue_files.parsing import ParsedFile
from campaign.catalogue_files.planning import Plan, Step
from campaign.catalogue_files.problems import Problem, some
from campaign.catalogue_files.rows import Unknown
from campaign.core.text import isolate, listed, number, quote
from campaign.game import words
from campaign.items.effects import Effect

SHOWN_STEPS = 50
SHOWN_PROBLEMS = 500
# More than these are mapped by ranges.
FEW_LEVELS = 3


@dataclass(frozen=True)
class ShownStep:
    name: str
    facts: list[str]
    in_use: bool


@dataclass(frozen=True)
class Ranges:
    """For a column of another game's levels."""

    column: str
    lowest: str
    highest: str
    # Each tier's key, its label, its highest level and its rows.
    tiers: list[tuple[str, Any, str, int]]


def result_context(parsed: ParsedFile, plan: Plan) -> dict[str, Any]:
    kind, problems = parsed.kind, problem_lines(parsed, plan)
    names = {heading.key: str(heading) for heading in parsed.headings}
    unknowns = [it for it in parsed.unknowns if it.value and len(it.value) <= 200][:MOST_UNKNOWNS]
    changed = sorted(plan.changed, key=lambda step: not step.in_use)
    levels = _levels(parsed)
    ranged = (
        {it.value for it in levels}
        if len(levels) > FEW_LEVELS or any(it.by_range for it in levels)
        else set()
    )
    return {
        "parsed": parsed,
        "plan": plan,
        "problems": problems[:SHOWN_PROBLEMS],
        "more_problems": max(0, len(problems) - SHOWN_PROBLEMS),
        "headings": [(heading, _meanings(kind, heading)) for heading in parsed.headings],
        "columns_open": parsed.needs_mapping or any(it.by_hand or it.key == FIELD for it in parsed.headings),
        "unknowns": [(it, names.get(it.column, it.column), _options(kind, it.column)) for it in unknowns],
        "ranges": _ranges(parsed, levels, names["tier"]) if ranged else None,
        "values_open": not ranged or any(it.meaning or it.value not in ranged for it in unknowns),
        "new": [_shown(kind, step) for step in plan.new[:SHOWN_STEPS]],
        "more_new": max(0, len(plan.new) - SHOWN_STEPS),
        "changed": [_shown(kind, step) for step in changed[:SHOWN_STEPS]],
        "more_changed": max(0, len(plan.changed) - SHOWN_STEPS),
        "in_use": sum(step.in_use for step in plan.changed),
    }


def _meanings(kind: Kind, heading: Heading) -> list[tuple[str, Any]]:
    """Only a column of numbers is offered what takes a number."""
    numbers = any(map(other_columns.is_number, heading.samples))
    roles = other_columns.roles(kind).items()
    options = [
        (key, it) for key, it in roles if numbers or key == heading.key or TARGETS[key] == "free_fields"
    ]
    if whole := other_columns.whole_of(heading.key):
        options.append((heading.key, LABELS[whole]))
    return [*options, *((key, kind.headers[key]) for key in kind.columns), (IGNORE, _("Leave it out"))]


def _levels(parsed: ParsedFile) -> list[Unknown]:
    """From the lowest."""
    found = [it for it in parsed.unknowns if it.column == "tier" and level_of(it.value) is not None]
    return sorted(found, key=lambda it: level_of(it.value) or 0)


def _ranges(parsed: ParsedFile, levels: list[Unknown], column: str) -> Ranges:
    rows: Counter[str] = Counter()
    for it in levels:
        rows[it.meaning or it.by_range] += it.rows
    tiers = [(key, label, parsed.choices.up_to.get(key, ""), rows[key]) for key, label in words.TIERS.choices]
    return Ranges(column, levels[0].value, levels[-1].value, tiers)


def problem_lines(parsed: ParsedFile, plan: Plan) -> list[str]:
    """Another game's levels are one thing to mend, however many."""
    waiting = [it.value for it in _levels(parsed) if not (it.meaning or it.by_range)]
    if not waiting:
        return _grouped(plan.problems)
    column, values = next(str(it) for it in parsed.headings if it.key == "tier"), set(waiting)
    others = [it for it in plan.problems if it.column != column or it.value not in values]
    message = _("Say which tier each number in the column “%(column)s” is: %(values)s.")
    return [*_grouped(others), message % {"column": isolate(column), "values": some(waiting)}]


def _grouped(problems: list[Problem]) -> list[str]:
    """One line for all the rows that have the same fault."""
    alike: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        alike.setdefault((problem.column, problem.message), []).append(problem)
    message = _("Rows %(rows)s, column “%(column)s”: %(message)s")
    lines = []
    for (column, text), group in alike.items():
        if column and len(group) > 1:
            rows = some([problem.row for problem in group])
            lines.append(message % {"rows": rows, "column": isolate(column), "message": text})
        else:
            lines += map(str, group)
    return lines


def _options(kind: Kind, column: str) -> list[tuple[str, Any]]:
    """None for a column whose meaning is typed."""
    if known := kind.columns[column].words:
        return known.choices
    return [] if column == APPLIES else [("yes", _("Yes")), ("no", _("No"))]


def _shown(kind: Kind, step: Step) -> ShownStep:
    facts = []
    for name, value in step.values.items():
        label = LABELS.get(name) or kind.headers[name]
        old = step.before.get(name)
        if name in ("free_fields", "counters") and old:
            old, value = _differing(old, value)
        texts = {"what": label, "old": _text(kind, name, old), "new": _text(kind, name, value)}
        if step.pk:
            facts.append(_("%(what)s: now %(new)s (was %(old)s)") % texts)
        elif value and name != "name":
            facts.append(_("%(name)s: %(what)s") % {"name": label, "what": texts["new"]})
    return ShownStep(step.name, facts, step.in_use)


def _differing(old: list[Any], new: list[Any]) -> tuple[list[Any], list[Any]]:
    gone, added = [it for it in old if it not in new], [it for it in new if it not in old]
    return (gone, added) if gone or added else (old, new)


def _text(kind: Kind, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, int):
        return number(value)
    if not value:
        return _("empty")
    if name == "effects":
        return "; ".join(_effect_text(Effect(**effect)) for effect in value)
    if name in kind.wholes:
        return listed(_parts(name, value))
    known = kind.columns[name].words
    return known[value] if known else listed(value) if isinstance(value, list) else quote(value)


def _parts(name: str, value: Any) -> list[str]:
    if name == "checks":
        return [f"{isolate(it['name'] or words.ROLL_KINDS.label(it['kind']))} {it['dice']}" for it in value]
    if name == "counters":
        return [f"{isolate(it['name'])} {number(other_columns.counter_cell(it))}" for it in value]
    if name == "free_fields":
        return [f"{isolate(it['name'])} {quote(it['value'])}" for it in value]
    known: Any = {"attributes": words.ATTRIBUTES, "skills": words.SKILLS}.get(name)
    return [f"{isolate(known.label(key))} {it}" if known else quote(it) for key, it in value.items()]


def _effect_text(effect: Effect) -> str:
    return "{} ({})".format(effect, _("Curse")) if effect.hidden else str(effect)
