"""The entries that a member may see, put into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.apps import apps
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet, TextField, prefetch_related_objects
from django.utils.translation import gettext as _

from campaign.campaigns.content import sections
from campaign.campaigns.history.records import columns, covered, record_of, revived, subject_of
from campaign.campaigns.models import Change, Edit, Member
from campaign.campaigns.statements import compiled
from campaign.core.models import fields_of


@dataclass(frozen=True)
class ShownChange:
    id: int
    username: str
    at: datetime
    lines: list[str]
    is_undo: bool
    undone: bool


def entries(member: Member, subject: Model | None = None) -> QuerySet[Change]:
    """Newest first. A player has only what they did themselves, to a sheet that is still theirs."""
    return _entries(member, _key(subject))


def _key(subject: Model | None) -> str:
    return subject_of(type(subject), subject.pk) if subject else ""


def _entries(member: Member, subject: str) -> QuerySet[Change]:
    rows = Change.objects.filter(campaign_id=member.campaign_id)
    if subject:
        rows = rows.filter(pk__in=Edit.objects.filter(subject=subject).values("change"))
    return rows if member.is_gm else rows.filter(member=member, gm_only=False)


def latest(member: Member, subject: Model | None = None) -> ShownChange | None:
    """The member's own last change that still stands, so that undoing again and again walks back."""
    return next(iter(show(member, _last_standing(member, _key(subject)))), None)


@compiled()
def _last_standing(member: Member, subject: str) -> QuerySet[Change]:
    return _entries(member, subject).filter(member=member, undone=False, is_undo=False)[:1]


@compiled()
def _edits(change_ids: tuple[int, ...]) -> QuerySet[Edit]:
    return Edit.objects.filter(change__in=change_ids)


def show(member: Member, changes: Iterable[Change]) -> list[ShownChange]:
    changes = list(changes)
    edits = _edits(tuple(it.pk for it in changes))
    spoken_for = covered(edits)
    edits = [it for it in edits if (it.change_id, it.model) not in spoken_for]
    rows = dict(_rows(edits))
    lines = defaultdict(list)
    for edit in edits:
        lines[edit.change_id].append(_describe(member, edit, rows.get((edit.model, edit.row_id))))
    return [
        ShownChange(it.pk, it.username, it.at, [*filter(None, lines[it.pk])], it.is_undo, it.undone)
        for it in changes
    ]


def _describe(member: Member, edit: Edit, row: Model | None) -> str:
    with suppress(ObjectDoesNotExist):
        if row:
            return record_of(row, member).describe_change(edit.before, edit.after)
    return _("A change to something that has since been deleted")


def _texts(model: type[Model], keys: list[str]) -> Iterator[str]:
    """Of the rows that it points at. No line quotes one, and a stored one may run to megabytes."""
    for key in (it for it in fields_of(model) if it.name in keys):
        if isinstance(key.related_model, type):
            texts = (it for it in fields_of(key.related_model) if isinstance(it, TextField))
            yield from (f"{key.name}__{it.name}" for it in texts)


def _rows(edits: list[Edit]) -> Iterator[tuple[tuple[str, int], Model]]:
    """Each row as it is now, or as it was when it was deleted."""
    for label in {edit.model for edit in edits}:
        model = apps.get_model(label)
        ids = {edit.row_id for edit in edits if edit.model == label}
        keys = [field.name for field in columns(model).values() if field.is_relation and not field.null]
        keys = [name for name in keys if name != "campaign"]
        keys += getattr(sections()[model].record, "joined", ())
        joined = model._base_manager.select_related(*keys) if keys else model._base_manager.all()
        rows = joined.defer(*_texts(model, keys)).in_bulk(ids)
        if gone := ids - rows.keys():
            deletions = Edit.objects.filter(model=label, row_id__in=gone, after={})
            last = {it.row_id: model(pk=it.row_id, **revived(model, it.before)) for it in deletions}
            prefetch_related_objects(list(last.values()), *keys)
            rows |= last
        yield from (((label, row_id), row) for row_id, row in rows.items())
