"""Editing a row that someone else may be editing too."""

import hashlib
import json
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.forms import Form
from campaign.core.text import quote


def _fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:12]


class EditForm(Form):
    """Gives only what this person changed, and stops where that would overwrite someone else's change.

    `initial` is the row as it is stored now. The page sends back `seen`, a fingerprint of each field
    as it was when the page last agreed with the server.
    """

    conflict = False

    def essence(self, name: str, value: Any) -> Any:
        """The part of a field's value in which a difference counts as a change."""
        return value

    def _mark(self, name: str, value: Any) -> str:
        return _fingerprint(self.essence(name, value))

    def _stored(self) -> dict[str, str]:
        return {field.name: self._mark(field.name, field.initial) for field in self}

    def _seen(self) -> dict[str, str]:
        pairs = (pair.partition(":") for pair in self.data.get("seen", "").split())
        return self._stored() | {name: mark for name, _colon, mark in pairs if name in self.fields}

    @property
    def seen(self) -> str:
        saved = self.is_bound and not self.errors
        marks = (
            {name: self._mark(name, self.cleaned_data[name]) for name in self.fields}
            if saved
            else self._seen()
        )
        return " ".join(f"{name}:{mark}" for name, mark in marks.items())

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        seen, stored = self._seen(), self._stored()
        self.changes = {
            name: cleaned[name]
            for name in self.fields
            if self._mark(name, cleaned[name]) not in (seen[name], stored[name])
        }
        for name in self.changes:
            if seen[name] != stored[name] and "overwrite" not in self.data:
                self.conflict = True
                self.add_error(name, self._conflict_message(self[name].initial))
        return cleaned

    @staticmethod
    def _conflict_message(theirs: object) -> str:
        if type(theirs) in (str, int) and theirs != "":
            return _("Someone else has just changed this to “%(value)s”.") % {"value": quote(theirs)}
        return _("Someone else has just changed this.")
