"""Calling for rolls, and making them. Each runs in its campaign's turn, so racing taps make one roll."""

from collections.abc import Iterable, Sequence
from random import SystemRandom
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters import sheets
from campaign.characters.models import Character
from campaign.characters.services import inflict
from campaign.characters.stored_checks import StoredCheck, columns, columns_of
from campaign.core.models import update
from campaign.game.errors import explained
from campaign.table.breakdowns import freeze
from campaign.table.consequences import consequence_of
from campaign.table.log import latest_roll, still_waits, waits_for
from campaign.table.models import Roll, RollCall


def _notify_players(member: Member, characters: Iterable[Character]) -> None:
    live.notify(member.campaign_id, [it.player_id for it in characters if it.player_id], live.Topic.CALLS)
    live.notify_gms(member.campaign_id, live.Topic.CALLS)


def notify_of_entry(
    campaign_id: int, whose: Character | None = None, about: live.Topic | None = None
) -> None:
    """Everyone's log has it, and so does the sheet of the one who rolled."""
    with live.batched():
        live.notify_everyone(campaign_id, live.Topic.LOG)
        live.notify(campaign_id, [whose.player_id] if whose and whose.player_id else [], about)
        live.notify_gms(campaign_id, live.Topic.CALLS)


@transaction.atomic
def call_for(
    member: Member,
    characters: Sequence[Character] | None = None,
    prepared: StoredCheck | None = None,
    **fields: Any,
) -> RollCall:
    """With no characters named, for everyone who is present and standing. `fields` override `prepared`."""
    require_gm(member)
    fields = (columns_of(prepared) if prepared else {}) | columns(**fields)
    if characters is None:
        characters = list(member.campaign.characters.filter(retired=False, present=True, collapsed=False))
    if not characters:
        raise ValidationError({"characters": _("There is nobody to roll.")})
    call = RollCall.objects.create(campaign=member.campaign, **fields)
    call.characters.set(characters)
    _notify_players(member, characters)
    return call


def cancel(member: Member, call: RollCall) -> None:
    """Rolls that were already made stay in the log."""
    require_gm(member)
    if still_waits(call):
        update(call, {"open": False, "cancelled_at": timezone.now()})
        _notify_players(member, call.characters.all())


@transaction.atomic
def roll(member: Member, call: RollCall, character_id: int, total: int | None = None) -> tuple[Roll, bool]:
    """The roll, and whether it was made now. `total` is that of real dice."""
    character = sheets.load(member, character_id)
    if character not in call.characters.all():
        raise ValidationError({"character": _("This character was not called to roll.")})
    if total is not None and call.blind and not member.is_gm:
        raise ValidationError({"total": _("A blind roll is made on the site, or by the GM.")})
    latest = latest_roll(call, character.pk)
    if latest and not waits_for(call, character.pk):
        return latest, False
    if call.cancelled_at:
        raise ValidationError(_("The GM has cancelled this roll."))

    faces = call.dice.throw(SystemRandom()) if total is None else ()
    total = sum(faces) if total is None else total
    with explained("total"):
        true, known = (
            freeze(character, member.campaign, call.roll_check, call.dice, total, secrets=secrets)
            for secrets in (True, False)
        )
    held = call.hold or member.campaign.hold_verdicts or true["success"] != known["success"]
    made = Roll.objects.create(
        campaign=member.campaign,
        call=call,
        character=character,
        character_name=character.name,
        attempt=latest.attempt + 1 if latest else 1,
        by_gm=member.is_gm,
        faces=list(faces),
        total=total,
        success=true["success"],
        # A blind roll has no verdict to hold, and a pause on one would give a secret away.
        held=held and not call.blind,
        breakdown=true,
        known_breakdown=None if known == true else known,
    )
    _settle(call, character)
    history.playing(member)
    return made, True


@transaction.atomic
def roll_alone(
    member: Member, character: Character, *, total: int | None = None, key: str = "", **fields: Any
) -> tuple[Roll, bool]:
    """A roll from the sheet. The same `key` again gives the same roll."""
    key = key and f"{member.pk}:{character.pk}:{key}"
    call = RollCall.objects.filter(campaign=member.campaign, key=key).first() if key else None
    if call is None:
        call = RollCall.objects.create(campaign=member.campaign, own=True, key=key, **columns(**fields))
        call.characters.add(character)
    return roll(member, call, character.pk, total)


@transaction.atomic
def grant_another_try(member: Member, tried: Roll) -> None:
    require_gm(member)
    if tried.character is None:
        raise ValidationError(_("This character was not called to roll."))
    if tried.call.cancelled_at:
        raise ValidationError(_("The GM has cancelled this roll."))
    update(tried, {"retried": True})
    # A roll from the sheet becomes a call, which its player can answer.
    update(tried.call, {"own": False, "dismissed": False})
    _settle(tried.call, tried.character)


def give_verdict(member: Member, judged: Roll) -> None:
    require_gm(member)
    if judged.held:
        update(judged, {"held": False, "verdict_at": timezone.now()})
        notify_of_entry(member.campaign_id, judged.character)


@history.atomic()
def give_consequence(member: Member, call: RollCall, *, secretly: bool = False) -> None:
    """To those who failed and know it. Given `secretly`, it is hidden, and so reaches a blind roll's too."""
    require_gm(member)
    consequence = consequence_of(call)
    if not (consequence and consequence.condition):
        raise ValidationError(_("This check names no condition."))
    facts = consequence.condition.facts() | ({"hidden": True} if secretly else {})
    for failed in consequence.due + (consequence.blind if secretly else []):
        assert failed.character
        inflict(member, failed.character, facts)
        history.change(member, failed, {"condition_given": True})


def dismiss(member: Member, call: RollCall) -> None:
    """It leaves the GM's screen as soon as it waits for no roll."""
    require_gm(member)
    update(call, {"dismissed": True})


def _settle(call: RollCall, roller: Character) -> None:
    """Read anew, since `call` may hold only the characters that one player sees."""
    whole = RollCall.objects.prefetch_related("characters", "rolls").get(pk=call.pk)
    update(call, {"open": still_waits(whole)})
    notify_of_entry(call.campaign_id, roller, None if call.own else live.Topic.ANSWER)
