"""Writes that leave an entry in the history."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import product
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model
from django.db.models.functions import Now
from django.utils import timezone

from campaign import live
from campaign.campaigns.content import sections
from campaign.campaigns.history.records import (
    Values,
    columns,
    covered,
    covers,
    held,
    record_of,
    stored,
    subject_of,
)
from campaign.campaigns.models import Change, Edit, Member
from campaign.core.models import update

Row = TypeVar("Row", bound=Model)
TYPING_PAUSE = timedelta(minutes=5)


@dataclass
class Draft:
    """An entry in the making. It is saved once, at the end, however many rows it touches."""

    member: Member | None = None
    edits: list[Edit] = field(default_factory=list)
    is_undo: bool = False
    typing: bool = True
    rechecked: set[int] = field(default_factory=set)
    played_by: Member | None = None
    writer: tuple[Member | None, bool] = (None, False)

    def finish(self) -> None:
        for campaign_id, section in product(self.rechecked, sections().values()):
            if section.recheck:
                section.recheck(campaign_id)
        for section in sections().values():
            if self.played_by and section.after_play:
                section.after_play(self.played_by)
        if self.edits:
            self.save()

    def save(self) -> None:
        if not self.member or (self.typing and self._continues_typing(self.member)):
            return
        entry = Change.objects.create(
            campaign_id=self.member.campaign_id,
            member=self.member,
            user_id=self.member.user_id,
            username=self.member.user.username,
            gm_only=self.member.is_gm,
            is_undo=self.is_undo,
        )
        for edit in self.edits:
            edit.change = entry
        Edit.objects.bulk_create(self.edits)

    def _continues_typing(self, member: Member) -> bool:
        # Only this member's own entries decide, or a break in a player's typing would betray a secret one.
        last = member.changes.first()
        if not last or last.undone or last.is_undo or last.gm_only != member.is_gm:
            return False
        if last.at < timezone.now() - TYPING_PAUSE:
            return False
        match list(last.edits.all()), self.edits:
            case [old], [new] if (old.model, old.row_id, old.after) == (new.model, new.row_id, new.before):
                if old.before == new.after:
                    last.delete()
                else:
                    update(old, {"after": new.after})
                    update(last, {"at": Now()})
                return True
        return False


_draft: ContextVar[Draft | None] = ContextVar("draft", default=None)


@contextmanager
def atomic() -> Iterator[Draft]:
    """One transaction, one entry and one event for all that is changed inside."""
    if draft := _draft.get():
        yield draft
        return
    draft = Draft()
    token = _draft.set(draft)
    try:
        with transaction.atomic(), live.batched():
            yield draft
            if not transaction.get_rollback():
                draft.finish()
    finally:
        _draft.reset(token)


def recheck(campaign_id: int) -> None:
    """For a write that may move a band. The sections look once, at the end, and so never at half a change."""
    with atomic() as draft:
        draft.rechecked.add(campaign_id)


def playing(member: Member) -> None:
    """For a write that makes, reveals or takes back a row of a `Chronicle`. Call it after the write."""
    with atomic() as draft:
        draft.played_by = member


def written_by(member: Member, *, autosave: bool = False) -> None:
    if draft := _draft.get():
        draft.writer = member, autosave


def writer() -> tuple[Member | None, bool]:
    """Whose request this is, if anyone's, and whether a form sent it as it was typed in."""
    draft = _draft.get()
    return draft.writer if draft else (None, False)


def _note(draft: Draft, member: Member, row: Model, before: Values, after: Values, *, typing: bool) -> None:
    subject = record_of(row, member).subject()
    draft.edits.append(
        Edit(model=row._meta.label_lower, row_id=row.pk, subject=subject, before=before, after=after)
    )
    draft.member = member
    draft.typing &= typing
    live.notify_gms(member.campaign_id)


def change(member: Member, row: Model, changes: dict[str, Any], *, typed: Collection[str] = ()) -> None:
    """Writes these columns alone. Successive saves of the `typed` ones merge into one entry."""
    if not changes:
        return
    names = [name if name in columns(type(row)) else f"{name}_id" for name in changes]
    with atomic() as draft, record_of(row, member).watched():
        old = stored(row, names)
        update(row, changes)
        after = {name: value for name, value in held(row, names).items() if value != old[name]}
        if after:
            beside = held(row, set(record_of(row, member).companions(after)) - after.keys())
            before, after = {name: old[name] for name in after} | beside, after | beside
            _note(draft, member, row, before, after, typing=after.keys() <= set(typed))


def make(member: Member, row: Row) -> Row:
    """Saves a new row. One that comes with its id, as a deleted row coming back does, is saved as it is."""
    with atomic() as draft, record_of(row, member).watched():
        row.save(force_insert=True)
        _note(draft, member, row, {}, held(row, columns(type(row))), typing=False)
    return row


def delete(member: Member, row: Model) -> None:
    """Undoing brings back this row alone, and none that were deleted along with it."""
    with atomic() as draft, record_of(row, member).watched():
        _note(draft, member, row, stored(row, columns(type(row))), {}, typing=False)
        row.delete()


def keep_for_gms(subject: Model) -> None:
    """For when a sheet changes hands: its last player no longer sees or undoes what they did to it."""
    Change.objects.filter(edits__subject=subject_of(type(subject), subject.pk)).update(gm_only=True)


def forget(member: Member, subject: Model) -> None:
    """For what is deleted for good. What was spoken for together goes together: half cannot be undone."""
    own = Edit.objects.filter(subject=subject_of(type(subject), subject.pk))
    edits = list(Edit.objects.filter(change__in=own.values("change")).exclude(pk__in=own))
    spoken_for = covered(edits)
    broken = {it for it, model in own.values_list("change", "model") if (it, model) in spoken_for}
    bound = (it for it in edits if covers(it) or (it.change_id, it.model) in spoken_for)
    Edit.objects.filter(pk__in=[it.pk for it in bound if it.change_id in broken]).delete()
    own.delete()
    Change.objects.filter(campaign_id=member.campaign_id, edits=None).delete()
