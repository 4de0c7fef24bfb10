from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled, grouped
from campaign.characters.access import characters
from campaign.characters.models import Character
from campaign.core.markdown import public
from campaign.table.models import UNDISMISSED, CreatureRoll, Fight, Roll, RollCall, Stage, Throw

MOST_CALLS = 10
_OF_SHEET = tuple(f"character__{it}" for it in ("skills", "free_fields", "counters", "notes", "gm_notes"))
_UNREAD = ("call__on_failure", *_OF_SHEET)
compiled_rolls = compiled("call", "character", unread=_UNREAD)


def roll_calls(member: Member) -> QuerySet[RollCall]:
    """A player gets those that name a character of theirs, and of the characters only their own."""
    rows = RollCall.objects.filter(campaign_id=member.campaign_id, own=False)
    if not member.is_gm:
        rows = rows.filter(
            pk__in=RollCall.characters.through.objects.filter(character__player=member).values("rollcall")
        )
    else:
        rows = rows.select_related("condition")
    called = characters(member).select_related(None).only("name", "player", "campaign")
    # A roll's call is the row that it is fetched for.
    answers = rolls(member).select_related(None).select_related("character")
    return rows.prefetch_related(Prefetch("characters", called), Prefetch("rolls", answers))


Ids = tuple[int, ...]


@compiled(only=("name", "player", "campaign"), annotations=["call_id"])
def _called(member: Member, calls: Ids, among: Ids | None) -> QuerySet[Character]:
    rows = characters(member).filter(roll_calls__in=calls).annotate(call_id=F("roll_calls"))
    return rows if among is None else rows.filter(pk__in=among)


@compiled("character", unread=_OF_SHEET)
def _answers(member: Member, calls: Ids, among: Ids | None) -> QuerySet[Roll]:
    rows = rolls(member).filter(call__in=calls)
    return rows if among is None else rows.filter(character__in=among)


def _with_turns(member: Member, calls: list[RollCall], among: Ids | None) -> list[RollCall]:
    """With `among`, a call brings only those of its characters, and their rolls."""
    ids = tuple(it.pk for it in calls)
    called = grouped(_called(member, ids, among), "call_id")
    answers = grouped(_answers(member, ids, among), "call_id")
    for call in calls:
        call.loaded_characters, call.loaded_rolls = called[call.pk], answers[call.pk]
        for roll in answers[call.pk]:
            roll.call = call
    return calls


def waits(member: Member, **turn: int) -> Q:
    """For the calls that wait for a roll. For a player, only their own rolls count."""
    rolled = Roll.objects.filter(call=OuterRef("rollcall"), character=OuterRef("character"), retried=False)
    turns = RollCall.characters.through.objects.filter(~Exists(rolled), rollcall=OuterRef("pk"), **turn)
    mine = turns if member.is_gm else turns.filter(character__player=member)
    return Q(Exists(mine), open=True, cancelled_at=None)


def open_calls(member: Member, among: Collection[int] | None = None, **turn: int) -> list[RollCall]:
    """The latest of them, oldest first."""
    return _with_turns(member, _waiting(member, **turn)[::-1], None if among is None else tuple(among))


@compiled("condition")
def _waiting(member: Member, /, **turn: int) -> QuerySet[RollCall]:
    return roll_calls(member).filter(waits(member, **turn)).reverse()[:MOST_CALLS]


def calls_on_screen(member: Member, among: Ids | None = None) -> list[RollCall]:
    """The GM's, newest first: those that wait for a roll, or whose consequence is not dealt with."""
    return _with_turns(member, _on_screen(member), among)


@compiled("condition")
def _on_screen(member: Member) -> QuerySet[RollCall]:
    given = Roll.objects.filter(call=OuterRef("call"), character=OuterRef("character"), condition_given=True)
    failed = Roll.objects.filter(call=OuterRef("pk"), success=False, retried=False, character__isnull=False)
    newest = RollCall.objects.filter(campaign_id=member.campaign_id, own=False).reverse().values("pk")[:1]
    # The text may name damage that is still to be taken, so giving the condition does not hide it at once.
    being_read = Q(Exists(failed), ~Q(on_failure=""), pk=Subquery(newest))
    undealt = UNDISMISSED & (Q(Exists(failed.filter(~Exists(given)))) | being_read)
    return roll_calls(member).filter(waits(member) | undealt).reverse()[:MOST_CALLS]


def roll_call(member: Member, call_id: int) -> RollCall:
    return get_object_or_404(roll_calls(member), pk=call_id)


def rolls(member: Member) -> QuerySet[Roll]:
    """Everyone sees who rolled. Show a row only through `log.entry`, which leaves out the rest."""
    rows = Roll.objects.filter(campaign_id=member.campaign_id).select_related("call", "character")
    return rows.defer(*_UNREAD)


def throws(member: Member) -> QuerySet[Throw]:
    rows = Throw.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.filter(Q(private=False) | Q(member=member))


def creature_rolls(member: Member) -> QuerySet[CreatureRoll]:
    rows = CreatureRoll.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.filter(private=False)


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


@compiled()
def _running(member: Member) -> QuerySet[Fight]:
    return fights(member).filter(outcome="")[:1]


def running_fight(member: Member) -> Fight | None:
    return next(iter(_running(member)), None)


def _stages(member: Member) -> QuerySet[Stage]:
    return Stage.objects.filter(campaign_id=member.campaign_id)


_bare_stages = compiled()(_stages)
_stages_with_scene = compiled("scene", "scene__adventure", "scene__encounter")(_stages)


def stage(member: Member) -> Stage:
    """For a player, with no scene."""
    found = _stages_with_scene(member) if member.is_gm else _bare_stages(member)
    row = next(iter(found), None) or Stage(campaign=member.campaign)
    return row if member.is_gm else Stage(shown_text=public(row.shown_text))
