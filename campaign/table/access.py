from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Member
from campaign.characters.access import characters
from campaign.table.log import still_waits
from campaign.table.models import Fight, Roll, RollCall, Stage


def roll_calls(member: Member) -> QuerySet[RollCall]:
    """A player gets those that name a character of theirs, and of the characters only their own."""
    rows = RollCall.objects.filter(campaign_id=member.campaign_id, own=False)
    if not member.is_gm:
        rows = rows.filter(
            pk__in=RollCall.characters.through.objects.filter(character__player=member).values("rollcall")
        )
    called = characters(member).select_related(None).only("name", "player", "campaign")
    # A roll's call is the row that it is fetched for.
    answers = rolls(member).select_related(None).select_related("character")
    return rows.prefetch_related(Prefetch("characters", called), Prefetch("rolls", answers))


def open_calls(member: Member) -> list[RollCall]:
    return [call for call in roll_calls(member).filter(open=True) if still_waits(call)]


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


def running_fight(member: Member) -> Fight | None:
    return fights(member).filter(outcome="").first()


def stage(member: Member) -> Stage:
    """For a player, with no scene."""
    rows = Stage.objects.filter(campaign_id=member.campaign_id)
    if not member.is_gm:
        return Stage(shown_text=rows.values_list("shown_text", flat=True).first() or "")
    return rows.select_related("scene__adventure", "scene__encounter").first() or Stage(
        campaign=member.campaign
    )
