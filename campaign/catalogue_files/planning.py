"""What importing a file would do. It writes nothing."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.campaigns import content
from campaign.catalogue_files.effect_filters import GROUPS
from campaign.catalogue_files.formats.grid import tidy
from campaign.catalogue_files.parsing import ParsedFile
from campaign.catalogue_files.problems import Problem, some
from campaign.catalogue_files.rows import Draft
from campaign.catalogue_files.scopes import Scope
from campaign.catalogues.uses import ids_in_use
from campaign.core.fields import MAX_TERMS
from campaign.core.text import fold
from campaign.core.vocabulary import Terms
from campaign.game import words


@dataclass(frozen=True, slots=True)
class Step:
    """For a new entry, all its values. For one that is there, its id and only what differs."""

    name: str
    values: dict[str, Any]
    pk: int | None = None
    before: dict[str, Any] = field(default_factory=dict)
    in_use: bool = False


@dataclass
class Plan:
    scope: Scope
    problems: list[Problem]
    notes: list[str]
    new: list[Step] = field(default_factory=list)
    changed: list[Step] = field(default_factory=list)
    unchanged: int = 0
    applied: bool = False
    # The skills and tags that the scope does not know yet.
    new_terms: dict[str, list[str]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.new) + len(self.changed)

    @property
    def fingerprint(self) -> str:
        """Lets a page apply only the plan that it showed."""
        digest = hashlib.sha256(str(self.scope.catalogue and self.scope.catalogue.pk).encode())
        for step in (*self.new, *self.changed):
            digest.update(json.dumps([step.pk, step.values, step.before], sort_keys=True).encode())
        return digest.hexdigest()[:16]


def plan_for(scope: Scope, parsed: ParsedFile) -> Plan:
    plan = Plan(scope, list(parsed.problems), list(parsed.notes))
    if plan.problems:
        return plan
    stored = {key: (pk, values) for pk, key, values in scope.entries()}
    in_use, kept = ids_in_use(scope.rows()), {*scope.fields, "effects"}
    for draft in _namesakes_in_order(parsed.drafts, stored, plan):
        values = {name: value for name, value in draft.values.items() if name in kept}
        if draft.key not in stored:
            plan.new.append(Step(values["name"], values))
            continue
        pk, old = stored[draft.key]
        if changes := {name: it for name, it in values.items() if not _same(scope, name, old[name], it)}:
            before = {name: old[name] for name in changes}
            plan.changed.append(Step(values["name"], changes, pk, before, pk in in_use))
        else:
            plan.unchanged += 1
    if passed := {name for draft in parsed.drafts for name in draft.rows if draft.values[name]} - kept:
        labels = [scope.kind.headers[name] for name in scope.kind.fields if name in passed]
        message = _("Columns that only the site's catalogues have, and that are not read: %(columns)s.")
        plan.notes.append(message % {"columns": some(labels)})
    if scope.gm and plan.new:
        try:
            content.require_room(scope.kind.model._default_manager.filter(**scope.owner), len(plan.new))
        except ValidationError as error:
            plan.problems.append(Problem(error.messages[0]))
    if scope.kind.has_effects:
        _note_new_terms(plan)
    return plan


def _namesakes_in_order(drafts: list[Draft], stored: dict[Any, Any], plan: Plan) -> list[Draft]:
    """Namesakes are told apart by age, so they are made in order and with no gaps."""
    there = {draft.key for draft in drafts} | stored.keys()
    for draft in drafts:
        name, number = draft.key
        if number > 1 and (name, number - 1) not in there:
            message = _("No entry of this name has the namesake number %(number)s.") % {"number": number - 1}
            plan.problems.append(Problem(message, draft.row))
    waiting: dict[str, list[Draft]] = {}
    for draft in sorted(drafts, key=lambda draft: -draft.key[1]):
        waiting.setdefault(draft.key[0], []).append(draft)
    return [waiting[draft.key[0]].pop() for draft in drafts]


def _same(scope: Scope, name: str, old: Any, new: Any) -> bool:
    """Whether the stored value, written to a file and read again, would be the new one."""
    if old == new:
        return True
    if name == "effects":
        return [_gist(effect) for effect in old] == [_gist(effect) for effect in new]
    if isinstance(old, list):
        return list(dict.fromkeys(map(fold, old))) == list(map(fold, new))
    try:
        return isinstance(old, str) and scope.kind.columns[name].read(tidy(old)) == new
    except ValidationError:
        return False


def _gist(effect: dict[str, Any]) -> tuple[Any, ...]:
    return effect["value"], effect["hidden"], [set(map(fold, effect[group])) for group in GROUPS]


def _note_new_terms(plan: Plan) -> None:
    effects = [effect for step in (*plan.new, *plan.changed) for effect in step.values.get("effects", ())]
    terms = plan.scope.terms()
    for group, built_in, note in (
        ("skills", words.SKILLS, _("New skills: %(names)s.")),
        ("tags", words.TAGS, _("New tags: %(names)s.")),
    ):
        known = Terms(built_in, [*built_in, *terms[group]])
        named = dict.fromkeys(name for effect in effects for name in effect[group])
        if new := [name for name in named if known.find(name) is None]:
            plan.new_terms[group] = new
            plan.notes.append(note % {"names": some(new)})
            if plan.scope.gm and len(terms[group]) + len(new) > MAX_TERMS:
                message = _(
                    "A campaign has at most %(limit)s skills and as many tags, and the file adds too many."
                )
                plan.problems.append(Problem(message % {"limit": MAX_TERMS}))
    if plan.scope.gm and plan.new_terms:
        plan.notes.append(_("Players will see these new names, even those that only a hidden effect uses."))
