"""Changes to many rows at once, written into the history that the admin shows for each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db.models import Model
from django.utils import translation

from campaign.core.models import fields_of


def log_added(user_id: Any, rows: Any) -> None:
    LogEntry.objects.log_actions(user_id, rows, ADDITION, [{"added": {}}])


def log_changed(user_id: Any, changes: Iterable[tuple[Model, Iterable[str]]]) -> None:
    """Each row comes with the names of its fields that changed."""
    alike: dict[tuple[str, ...], Any] = defaultdict(list)
    # Stored in English, and translated for whoever reads it.
    with translation.override(None):
        for row, names in changes:
            labels = {field.name: field.verbose_name for field in fields_of(type(row))}
            alike[tuple(str(labels.get(name, name)) for name in names)].append(row)
        for fields, rows in alike.items():
            LogEntry.objects.log_actions(user_id, rows, CHANGE, [{"changed": {"fields": fields}}])
