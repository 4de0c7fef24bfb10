"""How a model takes part in the history, and how its rows are stored there.

Its section in `content.py` names a subclass of `Record`, or `Record` itself if the model has the methods
`describe_change` and `watched`.
"""

import json
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager
from typing import Any

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db.models import Field, Model
from django.utils.translation import gettext as _

from campaign.campaigns.content import sections
from campaign.campaigns.models import Edit, Member
from campaign.core.models import fields_of

# By the column's attribute, so a foreign key is `character_id`.
Values = dict[str, Any]


class Record:
    """One row as the history handles it, for one member."""

    # Links that may be null, and that its words need.
    joined: tuple[str, ...] = ()

    def __init__(self, row: Any, member: Member) -> None:
        self.row = row
        self.member = member
        # Whether another edit of the entry being undone `covers` this one.
        self.covered = False

    @classmethod
    def covers(cls, values: Values) -> Collection[str]:
        """Labels of models whose edits in the same entry it speaks for: in words, and in who may undo."""
        return ()

    def companions(self, changed: Collection[str]) -> Collection[str]:
        """Columns that are kept beside these, so that an undo is refused once they have moved."""
        return ()

    def describe_change(self, before: Values, after: Values) -> str:
        """In the reader's language. `before` is empty for a new row, and `after` for a deleted one."""
        return str(self.row.describe_change(before, after))

    def watched(self) -> AbstractContextManager[None]:
        """Wraps each write, making and deleting included, and tells the players who can see a difference."""
        watch: AbstractContextManager[None] = self.row.watched()
        return watch

    def subject(self) -> str:
        return subject_of(type(self.row), self.row.pk)

    def require_may_restore(self, values: Values) -> None:
        if not self.member.is_gm:
            raise PermissionDenied(_("Only a GM can do that."))


def record_of(row: Model, member: Member) -> Record:
    record = sections()[type(row)].record
    assert record, "Give its section in content.py a `record`."
    return record(row, member)


def covers(edit: Edit) -> Collection[str]:
    record = sections()[apps.get_model(edit.model)].record
    return record.covers(edit.after or edit.before) if record else ()


def covered(edits: Iterable[Edit]) -> set[tuple[int, str]]:
    """By entry and model."""
    return {(edit.change_id, label) for edit in edits for label in covers(edit)}


def subject_of(model: type[Model], row_id: int) -> str:
    return f"{model._meta.label_lower}:{row_id}"


def columns(model: type[Model]) -> dict[str, Field]:
    left_out = getattr(model, "UNRECORDED", ())
    return {it.attname: it for it in fields_of(model) if not it.primary_key and it.name not in left_out}


def as_json(values: Values) -> Values:
    # Django's own encoder would cut a time's microseconds, and the row would then seem changed.
    return dict(json.loads(json.dumps(values, default=str)))


def held(row: Model, names: Iterable[str]) -> Values:
    return as_json({name: getattr(row, name) for name in names})


def stored(row: Model, names: Iterable[str]) -> Values:
    """From the database, since the caller may already have altered a list that the row holds."""
    return as_json(type(row)._base_manager.values(*names).get(pk=row.pk))


def revived(model: type[Model], values: Values) -> Values:
    """Passes over any column that the model has since lost."""
    return {name: field.to_python(values[name]) for name, field in columns(model).items() if name in values}
