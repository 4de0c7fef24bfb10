"""What a long text said before."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet, Window
from django.db.models.functions import RowNumber
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.texts import kinds
from campaign.texts.kinds import Kind, Target
from campaign.texts.models import Version

# Beside the present text.
KEPT = 20
# One person's autosaves make one version, until they pause or have typed for this long.
PAUSE, SITTING = timedelta(minutes=5), timedelta(minutes=30)
# A save that takes away this many characters keeps what was there, since it may be a slip.
A_PASSAGE = 80
_A_MOMENT = timedelta(microseconds=1)


def _is_loss(old: str, new: str) -> bool:
    if len(old) - len(new) >= A_PASSAGE or (len(old) > 10 and len(new) <= 1):
        return True
    # As when a passage is pasted over.
    return sum(map(len, set(old.split()) - set(new.split()))) >= A_PASSAGE


def _whose(kind: Kind, row: Model, field: str) -> dict[str, Any]:
    return {"campaign_id": kind.campaign_id(row), "section": kind.name, "row_id": row.pk, "field": field}


def keep(kind: Kind, row: Any, field: str, old: str, writer: Member | None, *, typing: bool) -> None:
    now, text = timezone.now(), getattr(row, field)
    whose = _whose(kind, row, field)
    author = writer.user_id if writer else None
    player = writer.user_id if writer and not writer.is_gm else None
    versions = Version.objects.filter(**whose).order_by("-at")
    last = versions.first()
    if last and last.text == old:
        since = last.typed_since
        same_sitting = since and last.author_id == author and now - last.at < PAUSE and now - since < SITTING
        if typing and same_sitting and not _is_loss(old, text):
            versions.filter(pk=last.pk).update(text=text, at=now)
            return
        if player and last.reader_id != player:
            versions.filter(pk=last.pk).update(reader=player)
    elif old:
        # From before versions were kept, or from when its row was made.
        Version.objects.create(**whose, text=old, at=now - _A_MOMENT, earlier=True, reader_id=player)
    if text:
        since = now if typing else None
        Version.objects.create(
            **whose, text=text, at=now, author_id=author, reader_id=player, typed_since=since
        )
    if last:
        Version.objects.filter(pk__in=versions.values("pk")[KEPT + 1 :]).delete()


def keep_replaced(rows: Sequence[Model]) -> None:
    """For rows of one model, before a bulk write stores them. It takes as many queries for any number."""
    if not rows:
        return
    kind, now, writer = kinds.by_model()[type(rows[0])], timezone.now(), history.writer()[0]
    new = {it.pk: it for it in rows if kind.campaign_id(it)}
    own = Version.objects.filter(section=kind.name, row_id__in=new)
    latest = own.order_by("row_id", "field", "-at").distinct("row_id", "field")
    last = {(pk, field): text for pk, field, text in latest.values_list("row_id", "field", "text")}
    made, author = [], writer.user_id if writer else None
    for stored in kind.section.model._base_manager.filter(pk__in=new).values("pk", *kind.fields):
        row = new[stored["pk"]]
        for field in (it for it in kind.fields if stored[it] != getattr(row, it)):
            whose = _whose(kind, row, field)
            if stored[field] and stored[field] != last.get((row.pk, field)):
                made.append(Version(**whose, text=stored[field], at=now - _A_MOMENT, earlier=True))
            if text := getattr(row, field):
                made.append(Version(**whose, text=text, at=now, author_id=author))
    Version.objects.bulk_create(made, 500)
    aged = own.annotate(age=Window(RowNumber(), partition_by=["row_id", "field"], order_by="-at"))
    Version.objects.filter(pk__in=list(aged.filter(age__gt=KEPT + 1).values_list("pk", flat=True))).delete()


def _readable(member: Member) -> QuerySet[Version]:
    """A player gets only what they wrote or wrote over, so nothing from before a page was theirs."""
    rows = Version.objects.filter(campaign=member.campaign_id)
    return rows if member.is_gm else rows.filter(reader=member.user_id)


def of(target: Target) -> QuerySet[Version]:
    """Newest first."""
    kind, member = target.of, target.member
    return (
        _readable(member)
        .filter(section=kind.name, row_id=target.row.pk, field__in=kind.texts.fields_for(member))
        .filter(row_id__in=kind.editable(member).values("pk"))
        .select_related("author")
        .order_by("-at")
    )


@transaction.atomic
def restore(member: Member, version_id: int) -> Target:
    """The text that it replaces becomes a version in turn."""
    version = get_object_or_404(_readable(member), pk=version_id)
    kind = kinds.by_name()[version.section]
    target = Target(kind, get_object_or_404(kind.editable(member), pk=version.row_id), member)
    get_object_or_404(of(target), pk=version_id)
    assert kind.texts.change
    kind.texts.change(member, target.row, {version.field: version.text})
    return target
