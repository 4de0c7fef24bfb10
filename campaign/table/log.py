"""A roll, and a call for one, as one viewer may know them. Pages and the API get these, never the rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from django.utils.translation import gettext as _

import rules
from campaign.campaigns.models import Member
from campaign.characters.check_names import describe
from campaign.characters.display import ShownLine, ShownRating, show_rating
from campaign.characters.sheets import Sheet
from campaign.core.text import listed, number
from campaign.game import words
from campaign.table.breakdowns import thaw
from campaign.table.consequences import Consequence, consequence_of
from campaign.table.models import Roll, RollCall


@dataclass(frozen=True)
class KnownRoll:
    """Whatever is withheld is None, or empty."""

    id: int
    created_at: datetime
    character: int | None
    character_name: str
    name: str
    attempt: int
    retried: bool
    by_gm: bool
    blind: bool
    held: bool
    success: bool | None
    call: int | None = None
    dice: rules.Dice | None = None
    faces: Sequence[int] = ()
    total: int | None = None
    rating: int | None = None
    lines: Sequence[ShownLine] = ()
    known_rating: int | None = None
    own: bool = False

    @property
    def chance(self) -> Fraction | None:
        return self.dice.chance(self.rating) if self.dice and self.rating is not None else None

    @property
    def against(self) -> str:
        return _("%(total)s against %(rating)s") % {"total": self.total, "rating": number(self.rating)}

    @property
    def reason(self) -> str:
        """Such as "19 against 23: Athletics made the difference"."""
        if self.total is None:
            return ""
        facts = {"total": self.total, "rating": number(self.rating)}
        sources = dict.fromkeys(_source(shown) for shown in self.lines if shown.line.decisive)
        if not sources:
            return self.against
        return _("%(total)s against %(rating)s: %(sources)s made the difference") % {
            **facts,
            "sources": listed(sources),
        }


def _source(shown: ShownLine) -> str:
    return words.SKILLS.label(shown.line.source) if shown.line.kind is rules.LineKind.SKILL else shown.label


def _bare(call: RollCall) -> rules.Check:
    """All that a blind roll tells: its name, tags or modifier could give the difficulty away."""
    return replace(call.roll_check, tags=(), situational=0, luck=None, crude=None)


def entry(member: Member, roll: Roll) -> KnownRoll:
    call = roll.call
    withheld = not member.is_gm and (call.blind or roll.held)
    public = KnownRoll(
        id=roll.pk,
        created_at=roll.created_at,
        character=roll.character_id,
        character_name=roll.character_name,
        name=words.ROLL_KINDS.label(call.kind),
        attempt=roll.attempt,
        retried=roll.retried,
        by_gm=roll.by_gm,
        blind=call.blind,
        held=roll.held,
        success=None if withheld else roll.success,
    )
    if not (member.is_gm or (roll.character and roll.character.player_id == member.pk)):
        return public
    if call.blind and not member.is_gm:
        return replace(public, call=call.pk, name=describe(_bare(call)))
    known = roll.known_breakdown or roll.breakdown
    shown = roll.breakdown if member.is_gm else known
    return replace(
        public,
        call=call.pk,
        own=call.own,
        name=str(call),
        dice=call.dice,
        faces=tuple(roll.faces),
        total=roll.total,
        rating=shown["rating"],
        # What would have decided another verdict than the one given decided nothing.
        lines=tuple(thaw(shown, decisive=shown["success"] == public.success)),
        known_rating=known["rating"] if known["rating"] != shown["rating"] else None,
    )


@dataclass(frozen=True)
class Turn:
    """One character's part in a call. `shown` is the rating now, while they have yet to roll."""

    character: int
    name: str
    waiting: bool
    shown: ShownRating | None
    latest: KnownRoll | None
    picture_id: int | None

    @property
    def rating(self) -> rules.Rating | None:
        return self.shown.rating if self.shown else None


@dataclass(frozen=True)
class Call:
    id: int
    created_at: datetime
    cancelled_at: datetime | None
    name: str
    check: rules.Check
    dice: rules.Dice | None
    blind: bool
    hold: bool | None
    turns: list[Turn]
    on_failure: str | None
    condition: int | None
    consequence: Consequence | None

    @property
    def characters(self) -> list[int]:
        return [turn.character for turn in self.turns]

    @property
    def open(self) -> bool:
        return any(turn.waiting for turn in self.turns)


def latest_roll(call: RollCall, character_id: int) -> Roll | None:
    return next((roll for roll in call.answers if roll.character_id == character_id), None)


def waits_for(call: RollCall, character_id: int) -> bool:
    latest = latest_roll(call, character_id)
    return not call.cancelled_at and (latest is None or latest.retried)


def still_waits(call: RollCall) -> bool:
    """The column `open` is not enough: the last one who had to roll may have been deleted."""
    return any(waits_for(call, character.pk) for character in call.called)


def known_call(member: Member, call: RollCall, sheets: Iterable[Sheet] = ()) -> Call:
    """`call` comes from `access.roll_calls`, and `sheets` are this member's."""
    in_the_dark = call.blind and not member.is_gm
    check, by_id, turns = call.roll_check, {sheet.id: sheet for sheet in sheets}, []
    for character in call.called:
        latest, waiting, sheet = (
            latest_roll(call, character.pk),
            waits_for(call, character.pk),
            by_id.get(character.pk),
        )
        shown = None
        if waiting and sheet and not in_the_dark:
            shown = show_rating(
                sheet.for_rules, check, call.dice, sheet.rate(check, call.dice), warn=member.is_gm
            )
        known = entry(member, latest) if latest else None
        turns.append(
            Turn(character.pk, character.name, waiting, shown, known, sheet.picture_id if sheet else None)
        )
    return Call(
        id=call.pk,
        created_at=call.created_at,
        cancelled_at=call.cancelled_at,
        name=describe(_bare(call)) if in_the_dark else str(call),
        check=_bare(call) if in_the_dark else check,
        dice=None if in_the_dark else call.dice,
        blind=call.blind,
        # A player who knew of a hold beforehand could tell it from the hold that a secret causes.
        hold=call.hold if member.is_gm else None,
        turns=turns,
        on_failure=call.on_failure if member.is_gm else None,
        condition=call.condition_id if member.is_gm else None,
        consequence=consequence_of(call) if member.is_gm else None,
    )
