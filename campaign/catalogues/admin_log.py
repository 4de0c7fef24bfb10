"""Changes to many rows at once, written into the history that the admin shows for each."""

import json
from collections.abc import Iterable
from typing import Any

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.utils import translation

from campaign.core.models import fields_of


def log_added(user_id: int | None, rows: Iterable[Model]) -> None:
    LogEntry.objects.bulk_create(_line(user_id, row, ADDITION, {"added": {}}) for row in rows)


def log_changed(user_id: int | None, changes: Iterable[tuple[Model, Iterable[str]]]) -> None:
    """Each row comes with the names of its fields that changed."""
    # Stored in English, and translated for whoever reads it.
    with translation.override(None):
        lines = [
            _line(user_id, row, CHANGE, {"changed": {"fields": [_label(row, name) for name in names]}})
            for row, names in changes
        ]
    LogEntry.objects.bulk_create(lines, batch_size=1000)


def _label(row: Model, name: str) -> str:
    return next((str(field.verbose_name) for field in fields_of(type(row)) if field.name == name), name)


def _line(user_id: Any, row: Model, flag: int, message: dict[str, Any]) -> LogEntry:
    return LogEntry(
        user_id=user_id,
        content_type=ContentType.objects.get_for_model(row),
        object_id=str(row.pk),
        object_repr=str(row),
        action_flag=flag,
        change_message=json.dumps([message]),
    )
