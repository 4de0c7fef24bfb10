"""The GM's corrections to whole evenings, and the date of the next."""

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
from campaign.campaigns.happenings import PAUSE
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.core.fields import TEXT_LENGTH
from campaign.core.markdown import public
from campaign.core.models import update
from campaign.evenings import access, story
from campaign.evenings.models import Evening, NextEvening
from campaign.evenings.services.gathering import renumber, settle

FURTHEST = timedelta(days=3660)


@contextmanager
def _telling(member: Member, *rows: Evening) -> Iterator[None]:
    """Notifies whoever knew of these evenings, or comes to."""

    def notify() -> None:
        if any(it.shared_at for it in rows):
            live.notify_everyone(member.campaign_id)
        else:
            knowers = member.campaign.characters.filter(evenings__in=[it.pk for it in rows if it.pk])
            live.notify(member.campaign_id, filter(None, knowers.values_list("player", flat=True)))

    require_gm(member)
    with transaction.atomic(), live.batched():
        notify()
        yield
        notify()


def change_evening(member: Member, row: Evening, changes: dict[str, Any]) -> None:
    require_gm(member)
    name, recap = changes.get("name", row.name), changes.get("recap", row.recap)
    if (name, public(recap)) == (row.name, public(row.recap)):
        update(row, changes)
        return
    with _telling(member, row):
        update(row, changes)
        settle(member, [row])


def split(member: Member, row: Evening, at: datetime) -> Evening:
    """A new evening begins at that time. The name and the recap stay with the first."""
    with _telling(member, row):
        times = [it.at for it in story.tell(member, [row])[0].events]
        if not (row.started_at < at < row.closes_at and any(it >= at for it in times)):
            raise ValidationError(_("Each of the two evenings needs something that happened in it."))
        content.require_room(Evening.objects.filter(campaign=member.campaign))
        later = Evening.objects.create(
            campaign=member.campaign, started_at=at, ended_at=max(row.ended_at, at), closes_at=row.closes_at
        )
        update(row, {"ended_at": max([row.started_at, *(it for it in times if it < at)]), "closes_at": at})
        settle(member, [row, later])
    return later


def merge(member: Member, row: Evening) -> Evening:
    """Joins it to the one before. A second name goes into the recap, so nothing written is lost."""
    require_gm(member)
    if not (earlier := access.before(member, row)):
        raise ValidationError(_("There is no earlier evening to join this one to."))
    second_name = row.name if earlier.name not in ("", row.name) else ""
    recap = "\n\n".join(filter(None, [earlier.recap, second_name, row.recap]))
    if len(recap) > TEXT_LENGTH:
        raise ValidationError(_("The two recaps are too long to join. Shorten one of them first."))
    with _telling(member, earlier, row):
        times = {"ended_at": row.ended_at, "closes_at": row.closes_at}
        update(earlier, {"name": earlier.name or row.name, "recap": recap, **times})
        member.campaign.evenings.filter(
            started_at__gt=earlier.started_at, started_at__lte=row.started_at
        ).delete()
        settle(member, [earlier])
    return earlier


def delete_evening(member: Member, row: Evening) -> None:
    """Its rolls and fights stay in the log."""
    with _telling(member, row):
        access.notes(member).filter(at__gte=row.started_at, at__lt=row.closes_at).delete()
        update(row, {"dropped": True, "name": "", "recap": "", "shared_at": None})
        row.knowers.clear()
        renumber(member)


@transaction.atomic
def set_next(member: Member, changes: dict[str, Any]) -> NextEvening:
    require_gm(member)
    if at := changes.get("at"):
        try:
            require_to_come(at)
        except ValidationError as error:
            raise ValidationError({"at": error}) from None
    row, _new = NextEvening.objects.get_or_create(campaign=member.campaign)
    update(row, changes | {"set_at": timezone.now()})
    live.notify_everyone(member.campaign_id)
    return row


def require_to_come(at: datetime) -> datetime:
    now = timezone.now()
    if not now - PAUSE < at < now + FURTHEST:
        raise ValidationError(_("Choose a time that is still to come, within ten years."))
    return at
