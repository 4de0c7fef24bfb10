"""Applying a plan, all or nothing."""

from collections.abc import Sequence
from typing import Any

from campaign import live
from campaign.adventures.services.creature_checks import set_checks
from campaign.campaigns import content, history
from campaign.campaigns.services import change_campaign, require_gm
from campaign.catalogue_files.parsing import ParsedFile
from campaign.catalogue_files.planning import Plan, Step, plan_for
from campaign.catalogue_files.scopes import Scope
from campaign.catalogues.admin_log import log_added, log_changed
from campaign.catalogues.models import CatalogueEntry
from campaign.catalogues.services import notify_gms_who_use
from campaign.items.models import ItemEffect
from campaign.texts import index, versions

BATCH = 500


def import_into(
    scope: Scope, parsed: ParsedFile, *, only_if: str | None = None, editor_id: int | None = None
) -> Plan:
    """Nothing is saved if the plan has problems, or differs from `only_if`, the fingerprint agreed to.

    `editor_id` is the account that the admin's history names.
    """
    if scope.gm:
        require_gm(scope.gm)
    with history.atomic():
        scope.lock()
        plan = plan_for(scope, parsed)
        if plan.problems or only_if not in (None, plan.fingerprint):
            return plan
        if scope.gm and plan.size:
            terms = scope.terms()
            change_campaign(scope.gm, {group: terms[group] + new for group, new in plan.new_terms.items()})
            live.notify_gms(scope.gm.campaign_id)
        for write, steps in ((_add, plan.new), (_change, plan.changed)):
            for start in range(0, len(steps), BATCH):
                write(scope, steps[start : start + BATCH], editor_id)
    plan.applied = True
    return plan


def _fill(scope: Scope, entry: CatalogueEntry, step: Step) -> CatalogueEntry:
    columns = {column: it for name, it in step.values.items() if (column := scope.column_of(name))}
    for name, value in (entry.edited(columns) if scope.gm else columns).items():
        setattr(entry, name, value)
    entry.fill_search_text()
    return entry


def _add_parts(scope: Scope, pairs: Sequence[tuple[Any, Step]]) -> None:
    ItemEffect.objects.bulk_create(
        ItemEffect(item=entry, **effect) for entry, step in pairs for effect in step.values.get("effects", ())
    )
    checks = {
        entry.pk: it.values["checks"]
        for entry, it in pairs
        if it.values.get("checks") or "checks" in it.before
    }
    if scope.gm and checks:
        set_checks(scope.gm, checks)


def _add(scope: Scope, steps: list[Step], editor_id: int | None) -> None:
    model = scope.kind.model
    entries = model._default_manager.bulk_create(_fill(scope, model(**scope.owner), step) for step in steps)
    _add_parts(scope, list(zip(entries, steps, strict=True)))
    index.add(entries)
    if editor_id:
        log_added(editor_id, entries)


def _change(scope: Scope, steps: list[Step], editor_id: int | None) -> None:
    rows = scope.rows().filter(pk__in=[step.pk for step in steps])
    by_id = {entry.pk: entry for entry in rows.select_for_update(no_key=True)}
    pairs = [(by_id[step.pk], step) for step in steps if step.pk in by_id]
    model: Any = scope.kind.model
    notify_gms_who_use(rows)
    changed = [_fill(scope, entry, step) for entry, step in pairs]
    versions.keep_replaced(changed)
    with content.watching_users(rows):
        # As one INSERT ... ON CONFLICT: bulk_update spends far longer building its CASE for each row.
        model.objects.bulk_create(
            changed,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[
                *scope.kind.fields,
                *filter(None, map(scope.column_of, scope.wholes)),
                "search_text",
            ],
        )
        ItemEffect.objects.filter(item__in=[step.pk for step in steps if "effects" in step.values]).delete()
        _add_parts(scope, pairs)
    index.add(changed)
    if editor_id:
        log_changed(
            editor_id, [(entry, [scope.column_of(it) or it for it in step.values]) for entry, step in pairs]
        )
