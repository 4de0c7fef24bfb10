"""Editing a row that someone else may be editing too."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.core.fields import NamesField
from campaign.core.forms import Form, RowsField
from campaign.core.merging import Merge
from campaign.core.merging.display import shown
from campaign.core.merging.rows import Row, merge_rows
from campaign.core.merging.text import keep_both, merge_text

# Starts a mark that holds the value itself, for a merge to start from. Any other mark is a fingerprint.
_WHOLE = "="


def _json(value: object, **options: Any) -> str:
    return json.dumps(
        value, sort_keys=True, default=lambda it: it.pk if isinstance(it, Model) else str(it), **options
    )


def _fingerprint(value: object) -> str:
    return hashlib.sha256(_json(value).encode()).hexdigest()[:12]


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_text(field: forms.Field) -> bool:
    return isinstance(field.widget, forms.Textarea) and not _is_set(field)


def _is_set(field: forms.Field) -> bool:
    return isinstance(field, forms.MultipleChoiceField | NamesField)


@dataclass(frozen=True)
class Clash:
    name: str
    label: str
    mine: str
    theirs: str
    can_keep_both: bool
    # Names the field and their value, so that a choice never settles a later change, unseen.
    about: str


class EditForm(Form):
    """Merges this person's edits into what is stored, and stops where the two really clash.

    `initial` is the row as it is stored now. The page sends back `seen`, a mark of each field as it was when
    the person began to edit it. Once the form is valid, `changes` is what to write.
    """

    # Fields that hold nothing stored, such as a password. They stay out of `seen` and `changes`.
    unstored: tuple[str, ...] = ()

    def essence(self, name: str, value: Any) -> Any:
        """The part of a field's value in which a difference counts as a change."""
        return value

    def version(self, name: str, value: Any) -> str:
        """One side of a clash, as the page shows it."""
        return shown(self[name], value)

    @cached_property
    def stored(self) -> dict[str, Any]:
        """A text is as it would come back from a browser, untouched."""
        return {
            it.name: it.field.to_python(it.initial) if _is_text(it.field) else it.initial
            for it in self
            if it.name not in self.unstored
        }

    def _mark(self, name: str, value: Any) -> str:
        field, value = self.fields[name], self.essence(name, value)
        if _is_text(field) and len(value) <= (getattr(field, "max_length", None) or len(value)):
            return _WHOLE + str(value)
        if isinstance(field, forms.MultipleChoiceField):
            value = sorted(value or ())
        if _is_set(field) or isinstance(field, RowsField):
            return _WHOLE + _json(value or [], ensure_ascii=False, separators=",:")
        return _fingerprint(value)

    @cached_property
    def _seen(self) -> dict[str, str]:
        sent = self.data.get(self.add_prefix("seen"), "")
        marks = _parsed(sent)
        if not isinstance(marks, dict):
            # As a page from the first release sends them.
            marks = dict(pair.partition(":")[::2] for pair in sent.split())
        return {
            name: marks[name].encode(errors="replace").decode()
            if isinstance(marks.get(name), str)
            else self._mark(name, value)
            for name, value in self.stored.items()
        }

    def _was_seen(self, name: str, value: Any) -> bool:
        return self._seen[name] in (self._mark(name, value), _fingerprint(self.essence(name, value)))

    @property
    def seen(self) -> str:
        """After a save, what was sent and not what was merged, for that is what the page still holds."""
        if "seen" not in self.data or self.errors:
            return self.seen_before
        marks = {name: self._mark(name, self.cleaned_data[name]) for name in self.stored}
        return json.dumps(marks, ensure_ascii=False)

    @property
    def seen_before(self) -> str:
        """For a form that may be valid and yet unsaved, as one of several on a page."""
        return json.dumps(self._seen, ensure_ascii=False)

    def clean(self) -> dict[str, Any]:
        self.clashes: list[Clash] = []
        # The choices made so far, which the page carries while other clashes wait.
        self.kept: list[str] = []
        sent = super().clean()
        if self.errors:
            return sent
        self.merged = sent | {name: self._settle(name) for name in self.stored}
        self.changes = {
            name: self.merged[name]
            for name, value in self.stored.items()
            if self._mark(name, self.merged[name]) != self._mark(name, value)
        }
        for clash in self.clashes:
            self.add_error(clash.name, _("Someone else has just changed this."))
        if not self.errors and self.merged != sent:
            # Each right by itself, the two edits may still be wrong together.
            self._clean_with(self.merged)
        return sent

    def _clean_with(self, values: dict[str, Any]) -> None:
        sent, self.cleaned_data = self.cleaned_data, values
        try:
            self.clean_together()
        finally:
            self.cleaned_data = sent

    def _settle(self, name: str) -> Any:
        mine, theirs = self.cleaned_data[name], self.stored[name]
        if self._was_seen(name, theirs) or self._mark(name, mine) == self._mark(name, theirs):
            return mine
        if self._was_seen(name, mine):
            return theirs
        merge = self._merge(name, mine, theirs)
        if not (merge and self._fits(name, merge.mine) and self._fits(name, merge.theirs)):
            merge = Merge(mine, theirs, keep_both(mine, theirs) if _is_text(self.fields[name]) else None)
        if not merge.clashes:
            return merge.mine
        choices = {"mine": merge.mine, "theirs": merge.theirs}
        if merge.both not in (None, *choices.values()) and self._fits(name, merge.both):
            choices["both"] = merge.both
        about = f"{self.add_prefix(name)}:{_fingerprint(theirs)}"
        chosen = self.data.getlist("keep") if isinstance(self.data, QueryDict) else []
        for choice, value in choices.items():
            if f"{choice}:{about}" in chosen:
                self.kept.append(f"{choice}:{about}")
                return value
        versions = self.version(name, merge.mine), self.version(name, merge.theirs)
        self.clashes.append(Clash(name, self.label_of(name), *versions, "both" in choices, about))
        return theirs

    def _merge(self, name: str, mine: Any, theirs: Any) -> Merge | None:
        field, mark = self.fields[name], self._seen[name]
        if not mark.startswith(_WHOLE):
            return None
        if _is_text(field):
            return merge_text(mark.removeprefix(_WHOLE), mine, theirs)
        base = _parsed(mark.removeprefix(_WHOLE))
        if not isinstance(base, list):
            return None
        if _is_set(field):
            both = [
                it
                for it in dict.fromkeys([*theirs, *mine])
                if it not in base or (it in mine and it in theirs)
            ]
            return Merge(both, both)
        if isinstance(field, RowsField) and len(base) <= field.limit and all(type(it) is dict for it in base):
            own, other = (
                list(map(Row, json.loads(_json(self.essence(name, rows))), rows)) for rows in (mine, theirs)
            )
            return merge_rows(base, own, other, field.key)
        return None

    def _fits(self, name: str, value: Any) -> bool:
        field = self.fields[name]
        if isinstance(field, RowsField) and len(value) > field.limit:
            return False
        try:
            if not isinstance(field, RowsField):
                field.clean(value)
            self._clean_with(self.cleaned_data | {name: value})
        except ValidationError:
            return False
        return True
