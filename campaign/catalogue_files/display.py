"""A parsed file and its plan, as the import page shows them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaign.catalogue_files.columns import APPLIES, Kind
from campaign.catalogue_files.forms import MOST_UNKNOWNS
from campaign.catalogue_files.header import IGNORE
from campaign.catalogue_files.parsing import ParsedFile
from campaign.catalogue_files.planning import Plan, Step
from campaign.catalogue_files.problems import Problem, some
from campaign.core.text import isolate, listed, number, quote
from campaign.items.effects import Effect

SHOWN_STEPS = 50
SHOWN_PROBLEMS = 500


@dataclass(frozen=True)
class ShownStep:
    name: str
    facts: list[str]
    in_use: bool


def result_context(parsed: ParsedFile, plan: Plan) -> dict[str, Any]:
    kind, problems = parsed.kind, _grouped(plan.problems)
    names = {heading.key: str(heading) for heading in parsed.headings}
    unknowns = [it for it in parsed.unknowns if it.value and len(it.value) <= 200][:MOST_UNKNOWNS]
    changed = sorted(plan.changed, key=lambda step: not step.in_use)
    return {
        "parsed": parsed,
        "plan": plan,
        "problems": problems[:SHOWN_PROBLEMS],
        "more_problems": max(0, len(problems) - SHOWN_PROBLEMS),
        "meanings": [*((key, kind.headers[key]) for key in kind.columns), (IGNORE, _("Leave it out"))],
        "columns_open": parsed.needs_mapping or any(not it.key or it.by_hand for it in parsed.headings),
        "unknowns": [(it, names.get(it.column, it.column), _options(kind, it.column)) for it in unknowns],
        "new": [_shown(kind, step) for step in plan.new[:SHOWN_STEPS]],
        "more_new": max(0, len(plan.new) - SHOWN_STEPS),
        "changed": [_shown(kind, step) for step in changed[:SHOWN_STEPS]],
        "more_changed": max(0, len(plan.changed) - SHOWN_STEPS),
        "in_use": sum(step.in_use for step in plan.changed),
    }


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
        label = _("Effects") if name == "effects" else kind.headers[name]
        texts = {
            "what": label,
            "old": _text(kind, name, step.before.get(name)),
            "new": _text(kind, name, value),
        }
        if step.pk:
            facts.append(_("%(what)s: now %(new)s (was %(old)s)") % texts)
        elif value and name != "name":
            facts.append(_("%(name)s: %(what)s") % {"name": label, "what": texts["new"]})
    return ShownStep(step.name, facts, step.in_use)


def _text(kind: Kind, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, int):
        return number(value)
    if not value:
        return _("empty")
    if name == "effects":
        return "; ".join(_effect_text(Effect(**effect)) for effect in value)
    known = kind.columns[name].words
    return known[value] if known else listed(value) if isinstance(value, list) else quote(value)


def _effect_text(effect: Effect) -> str:
    return "{} ({})".format(effect, _("Curse")) if effect.hidden else str(effect)
