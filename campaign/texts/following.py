"""Follows every save of a row that has texts, so that no service, undo or admin page can forget to."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model, Q
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns import history
from campaign.campaigns.models import Campaign
from campaign.texts import index, kinds, renaming, versions
from campaign.texts.models import KeptLink, Version, Wording

# A name that autosave held for less than this was only on its way to another.
PASSING_NAME = timedelta(seconds=10)
_OLD = "_texts_before_save"


def before_save(
    sender: type[Model], instance: Model, update_fields: Collection[str] | None, **_: Any
) -> None:
    kind = kinds.by_model()[sender]
    fields = [it for it in kind.fields if update_fields is None or it in update_fields]
    if fields and kind.texts.change and not instance._state.adding:
        vars(instance)[_OLD] = sender._base_manager.filter(pk=instance.pk).values(*fields).first()


def after_save(
    sender: type[Model], instance: Model, created: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    kind, (writer, typing) = kinds.by_model()[sender], history.writer()
    if update_fields is not None and kind.worded.isdisjoint(update_fields):
        return
    # The instance's other columns may be stale, or not loaded.
    row = instance if created else index.stored_rows(kind).get(pk=instance.pk)
    new = index.wording_of(kind, row)
    stored = Wording.objects.filter(section=kind.name, row_id=row.pk).defer("shared_words", "secret_words")
    old = None if created else stored.first()

    if old and (dropped := {old.name, old.other_name} - {new.name, new.other_name}):
        now = timezone.now()
        passing = typing and old.name_typed_at and now - old.name_typed_at < PASSING_NAME
        if kind.texts.linked and not passing:
            renaming.keep_links(kind, old, dropped)
        new.name_typed_at = now if typing else None
    if added := set(new.links) - set(old.links if old else ()):
        renaming.adopt_links(new, added, writer)
    index.store([new])

    before = vars(instance).pop(_OLD, None) or {}
    if created and kind.texts.change and writer and not writer.is_gm:
        # A player reads only the versions that are known to be theirs.
        before = dict.fromkeys(kind.texts.shared, "")
    for field, text in before.items():
        if new.campaign_id and text != getattr(row, field):
            versions.keep(kind, row, field, text, writer, typing=typing)


def after_delete(sender: type[Model], instance: Model, origin: Any, **_: Any) -> None:
    if getattr(origin, "model", type(origin)) in (Campaign, User):
        return  # Its campaign takes all of these with it.
    section = kinds.by_model()[sender].name
    own = Q(section=section, row_id=instance.pk)
    Wording.objects.filter(own).delete()
    Version.objects.filter(own).delete()
    KeptLink.objects.filter(own | Q(target_section=section, target_id=instance.pk)).delete()


def after_migrate(plan: list[Any] | None = None, **_: Any) -> None:
    """A migration writes through models of its own, and a release may index more than the last one did."""
    if not plan:
        return
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        index.rebuild()
