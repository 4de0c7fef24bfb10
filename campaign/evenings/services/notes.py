"""The GM's own lines in an evening, and corrections to those that it gathered."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns import content
from campaign.campaigns.access import members
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import require_gm
from campaign.core.models import update
from campaign.evenings import access, story
from campaign.evenings.models import Evening, Note
from campaign.evenings.services.gathering import gather, settle

INSTANT = timedelta(microseconds=1)


def _require_text(note: Note) -> None:
    if not (note.text or note.struck):
        raise ValidationError({"text": _("Write something first.")})


@contextmanager
def _watched(member: Member, note: Note) -> Iterator[None]:
    """Notifies only the players who can see a difference."""
    require_gm(member)
    before = (note.players_text, note.struck)
    with transaction.atomic():
        yield
        after = (note.players_text, note.struck) if note.pk else ("", False)
        if before[0] != after[0]:
            live.notify_everyone(member.campaign_id)
        elif before != after:
            live.notify(member.campaign_id, _readers_of_line(member, note))
        if before != after and (row := access.holding(member, note.at)):
            settle(member, [row])


def _readers_of_line(member: Member, note: Note) -> Iterator[int]:
    for section, chronicle in story.chronicles():
        for player in members(member).filter(role=PLAYER) if section.name == note.about else ():
            player.campaign = member.campaign
            if any(chronicle.tell(player, story.span_of(section, member.campaign_id, exact=note.at))):
                yield player.pk


def _save(member: Member, note: Note, fields: dict[str, Any]) -> Note:
    with _watched(member, note):
        content.require_room(access.notes(member))
        for name, value in fields.items():
            setattr(note, name, value)
        _require_text(note)
        note.save(force_insert=True)
        if not note.about:
            gather(member)
    return note


@transaction.atomic
def add_note(member: Member, evening: Evening | None = None, **fields: Any) -> Note:
    """At the end of that evening. With none it is play, like a roll."""
    require_gm(member)
    at = timezone.now()
    if evening and not evening.started_at <= at < evening.closes_at:
        at = min(evening.ended_at + INSTANT, evening.closes_at - INSTANT)
        update(evening, {"ended_at": at})
    return _save(member, Note(campaign=member.campaign, at=at), fields)


def line_of(member: Member, about: str, at: datetime) -> story.Event:
    row = access.holding(member, at)
    for event in story.tell(member, [row])[0].events if row and about != story.NOTES else ():
        if (event.kind, event.at) == (about, at):
            return event
    raise ValidationError(_("That line is no longer in the evening."))


def correct(member: Member, about: str, at: datetime, **fields: Any) -> Note:
    """Players read the new wording only if it is `shared`. Otherwise each keeps their own."""
    require_gm(member)
    if note := access.notes(member).filter(about=about, at=at).first():
        change_note(member, note, fields)
        return note
    line_of(member, about, at)
    return _save(member, Note(campaign=member.campaign, about=about, at=at), fields)


def change_note(member: Member, note: Note, changes: dict[str, Any]) -> None:
    with _watched(member, note):
        update(note, changes)
        _require_text(note)


def strike(member: Member, about: str, at: datetime, *, struck: bool) -> None:
    if struck:
        correct(member, about, at, struck=True)
    elif note := access.notes(member).filter(about=about, at=at).first():
        if note.text:
            change_note(member, note, {"struck": False})
        else:
            delete_note(member, note)


def delete_note(member: Member, note: Note) -> None:
    with _watched(member, note):
        note.delete()
