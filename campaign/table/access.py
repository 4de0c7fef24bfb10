from django.db.models import F, Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Member
from campaign.campaigns.prepared import attach, prepared
from campaign.characters.access import characters
from campaign.characters.models import Character
from campaign.table.log import still_waits
from campaign.table.models import Fight, Roll, RollCall, Stage


def roll_calls(member: Member) -> QuerySet[RollCall]:
    """A player gets those that name a character of theirs, and of the characters only their own."""
    rows = RollCall.objects.filter(campaign_id=member.campaign_id, own=False)
    if not member.is_gm:
        rows = rows.filter(
            pk__in=RollCall.characters.through.objects.filter(character__player=member).values("rollcall")
        )
    return rows.prefetch_related(Prefetch("characters", characters(member)), Prefetch("rolls", rolls(member)))


@prepared
def _open_calls(member: Member) -> QuerySet[RollCall]:
    return roll_calls(member).filter(open=True).prefetch_related(None)


@prepared
def _called(member: Member, call_ids: list[int]) -> QuerySet[Character]:
    return (
        characters(member).select_related(None).filter(roll_calls__in=call_ids).annotate(call=F("roll_calls"))
    )


@prepared
def _answers(member: Member, call_ids: list[int]) -> QuerySet[Roll]:
    return rolls(member).filter(call__in=call_ids)


def open_calls(member: Member) -> list[RollCall]:
    calls = _open_calls(member)
    ids = [call.pk for call in calls]
    attach(calls, "characters", ((vars(it)["call"], it) for it in _called(member, ids)))
    attach(calls, "rolls", ((it.call_id, it) for it in _answers(member, ids)))
    return [call for call in calls if still_waits(call)]


def waiting(rows: QuerySet[RollCall], wanted: bool) -> QuerySet[RollCall]:
    """The calls that wait for a roll, or those that do not. For a player, only their own rolls count."""
    ids = [call.pk for call in rows.filter(open=True) if still_waits(call)]
    return rows.filter(pk__in=ids) if wanted else rows.exclude(pk__in=ids)


def roll_call(member: Member, call_id: int) -> RollCall:
    return get_object_or_404(roll_calls(member), pk=call_id)


def rolls(member: Member) -> QuerySet[Roll]:
    """Everyone sees who rolled. Show a row only through `log.entry`, which leaves out the rest."""
    unread = ("skills", "free_fields", "counters", "notes", "gm_notes")
    rows = Roll.objects.filter(campaign_id=member.campaign_id).select_related("call", "character")
    return rows.defer(*(f"character__{name}" for name in unread))


def with_verdict(member: Member, rows: QuerySet[Roll], success: bool) -> QuerySet[Roll]:
    """A filter must not tell a verdict that is withheld."""
    return (
        rows.filter(success=success)
        if member.is_gm
        else rows.filter(success=success, held=False, call__blind=False)
    )


def fights(member: Member) -> QuerySet[Fight]:
    rows = Fight.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.none()


@prepared
def _running_fights(member: Member) -> QuerySet[Fight]:
    return fights(member).filter(outcome="")


def running_fight(member: Member) -> Fight | None:
    return next(iter(_running_fights(member)), None)


@prepared
def _stages(campaign_id: int) -> QuerySet[Stage]:
    return Stage.objects.filter(campaign_id=campaign_id)


def stage(member: Member) -> Stage:
    """For a player, with no scene."""
    stored = next(iter(_stages(member.campaign_id)), None) or Stage(campaign=member.campaign)
    return stored if member.is_gm else Stage(shown_text=stored.shown_text)
