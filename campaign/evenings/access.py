"""A player knows of an evening once something in it is theirs to know."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.campaigns.happenings import PAUSE
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled
from campaign.evenings.models import Evening, NextEvening, Note


def evenings(member: Member) -> QuerySet[Evening]:
    """Show a row only through `story.tell`: its times may be those of secrets."""
    rows = Evening.objects.filter(campaign_id=member.campaign_id, dropped=False)
    if member.is_gm:
        return rows
    told = Evening.knowers.through.objects.filter(evening=OuterRef("pk"), character__player=member.pk)
    return rows.filter(Q(shared_at__isnull=False) | Exists(told))


def evening(member: Member, evening_id: int) -> Evening:
    return get_object_or_404(evenings(member), pk=evening_id)


def holding(member: Member, at: datetime) -> Evening | None:
    return evenings(member).filter(started_at__lte=at, closes_at__gt=at).first()


def before(member: Member, row: Evening) -> Evening | None:
    return evenings(member).filter(started_at__lt=row.started_at).first()


def after(member: Member, row: Evening) -> Evening | None:
    return evenings(member).filter(started_at__gt=row.started_at).last()


def notes(member: Member) -> QuerySet[Note]:
    rows = Note.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.filter(shared=True, struck=False)


def note(member: Member, note_id: int) -> Note:
    return get_object_or_404(notes(member), pk=note_id)


@compiled()
def _dates(member: Member) -> QuerySet[NextEvening]:
    return NextEvening.objects.filter(campaign_id=member.campaign_id)


def next_evening(member: Member) -> NextEvening | None:
    """A date stands until its evening is over."""
    return next((it for it in _dates(member) if it.at and it.at > timezone.now() - PAUSE), None)


def last_planned(member: Member) -> NextEvening:
    """Past or not. Its place is the usual one."""
    return next(iter(_dates(member)), NextEvening())
