"""What importing a file would do. It writes nothing."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.adventures.services.creature_checks import require_room_for_conditions
from campaign.campaigns import content
from campaign.campaigns.models import Member
from campaign.catalogue_files import nested, other_columns
from campaign.catalogue_files.formats.grid import tidy
from campaign.catalogue_files.parsing import ParsedFile
from campaign.catalogue_files.problems import Problem, some
from campaign.catalogue_files.rows import Draft, Key
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.secrets import Secrets, filters_of
from campaign.catalogues import free_fields
from campaign.catalogues.uses import ids_in_use
from campaign.core.fields import MAX_TERMS, check_count
from campaign.core.text import fold
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.game.free_rows import MAX_FREE_ROWS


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
    # Of the secrets that it would reveal.
    warnings: list[str] = field(default_factory=list)
    applied: bool = False
    # The skills and tags that the scope does not know yet, and that no curse keeps to itself.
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
    in_use, kept, secrets = ids_in_use(scope.rows()), {*scope.fields, *scope.wholes}, Secrets()
    drafts, stored = {draft.key: draft for draft in parsed.drafts}, set()

    def values_of(draft: Draft, old: dict[str, Any]) -> dict[str, Any]:
        values = {name: value for name, value in draft.values.items() if name in kept}
        for target, named in parsed.named.items() if old else ():
            if target not in draft.rows:
                given = values.get(target, scope.kind.wholes[target]())
                values[target] = other_columns.merged(old[target], given, named)
        plan.problems += _over_limits(draft, values)
        return secrets.settled(values, old)

    changed: dict[Key, Step] = {}
    # One at a time: with its fields, what is stored would take as much memory again as the file.
    for pk, key, old in scope.entries():
        stored.add(key)
        if key in drafts:
            values = values_of(drafts[key], old)
            if changes := {name: it for name, it in values.items() if not _same(scope, name, old[name], it)}:
                before = {name: _sharing(old[name], it) for name, it in changes.items()}
                changed[key] = Step(values["name"], changes, pk, before, pk in in_use)
    for draft in _namesakes_in_order(parsed.drafts, stored, plan):
        if draft.key not in stored:
            plan.new.append(Step(draft.values["name"], values_of(draft, {})))
        elif draft.key in changed:
            plan.changed.append(changed[draft.key])
        else:
            plan.unchanged += 1
    plan.warnings = secrets.warnings()
    plan.notes += secrets.notes()
    if passed := {name for draft in parsed.drafts for name in draft.rows if draft.values[name]} - kept:
        labels = [scope.kind.headers[name] for name in scope.kind.fields if name in passed]
        labels += ["translations"] * ("translations" in passed)
        message = _("Columns that only the site's catalogues have, and that are not read: %(columns)s.")
        plan.notes.append(message % {"columns": some(labels)})
    if scope.gm and plan.size:
        try:
            _require_room(plan, scope.gm)
        except ValidationError as error:
            plan.problems.append(Problem(error.messages[0]))
    if scope.kind.has_effects:
        _note_new_terms(plan)
    return plan


def _sharing(old: Any, new: Any) -> Any:
    """The same as `old`, but the rows that have not changed are held once."""
    if not isinstance(old, list):
        return old
    return [new[place] if new[place : place + 1] == [it] else it for place, it in enumerate(old)]


def _over_limits(draft: Draft, values: dict[str, Any]) -> list[Problem]:
    """The file's fields and counters may be too many together with those that the entry has."""
    problems = []
    for name, limit in (("free_fields", MAX_FREE_ROWS), ("counters", MAX_FREE_ROWS), ("skills", MAX_TERMS)):
        try:
            check_count(values.get(name, ()), limit)
            if name == "free_fields" and free_fields.too_long(values.get(name, [])):
                free_fields.checked(values[name])
        except ValidationError as error:
            problems.append(Problem(error.messages[0], draft.row, str(other_columns.LABELS[name])))
    return problems


def _require_room(plan: Plan, gm: Member) -> None:
    if plan.new:
        content.require_room(plan.scope.kind.model._default_manager.filter(**plan.scope.owner), len(plan.new))
    steps = [it for it in (*plan.new, *plan.changed) if it.values.get("checks")]
    if (more := sum(len(it.values["checks"]) - len(it.before.get("checks", ())) for it in steps)) > 0:
        content.require_room(gm.campaign.prepared_checks.all(), more)
    if conditions := [
        check["condition"] for it in steps for check in it.values["checks"] if check["condition"]
    ]:
        require_room_for_conditions(gm, conditions)


def _namesakes_in_order(drafts: list[Draft], stored: set[Key], plan: Plan) -> list[Draft]:
    """Namesakes are told apart by age, so they are made in order and with no gaps."""
    there = {draft.key for draft in drafts} | stored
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
    if name in scope.kind.wholes:
        try:
            return bool(nested.read(scope.kind, name, old) == new)
        except ValidationError:
            return False
    if isinstance(old, list):
        return list(dict.fromkeys(map(fold, old))) == list(map(fold, new))
    try:
        return isinstance(old, str) and scope.kind.columns[name].read(tidy(old)) == new
    except ValidationError:
        return False


def _gist(effect: dict[str, Any]) -> tuple[Any, ...]:
    return effect["value"], effect["hidden"], filters_of(effect)


def _note_new_terms(plan: Plan) -> None:
    effects = [effect for step in (*plan.new, *plan.changed) for effect in step.values.get("effects", ())]
    visible = [effect for effect in effects if not effect["hidden"]]
    terms = plan.scope.terms()
    for group, built_in, note in (
        ("skills", words.SKILLS, _("New skills: %(names)s.")),
        ("tags", words.TAGS, _("New tags: %(names)s.")),
    ):
        known = Terms(built_in, [*built_in, *terms[group]])
        named = dict.fromkeys(name for effect in effects for name in effect[group])
        if new := [name for name in named if known.find(name) is None]:
            plan.notes.append(note % {"names": some(new)})
            public = {name for effect in visible for name in effect[group]}
            plan.new_terms[group] = [name for name in new if name in public]
            if plan.scope.gm and len(terms[group]) + len(plan.new_terms[group]) > MAX_TERMS:
                message = _(
                    "A campaign has at most %(limit)s skills and as many tags, and the file adds too many."
                )
                plan.problems.append(Problem(message % {"limit": MAX_TERMS}))
    if plan.scope.gm and plan.new_terms:
        plan.notes.append(
            _("Players will see these new names, but for those that only a hidden effect uses.")
        )
