"""What the table tells an evening: scenes, fights, and the rolls that mattered."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.campaigns.happenings import PAUSE, Happening, Span
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled
from campaign.core.text import isolate, listed
from campaign.game import words
from campaign.table import access, log
from campaign.table.line_up import LineUp
from campaign.table.models import OUTCOMES, Fight, Roll, Visit


@compiled(
    "scene", "scene__adventure", unread=("scene__read_aloud", "scene__gm_notes", "scene__adventure__gm_notes")
)
def _visits(span: Span) -> QuerySet[Visit]:
    """A scene whose fight has its name is told by that fight."""
    at = OuterRef("created_at")
    fought = Fight.objects.filter(
        encounter=OuterRef("scene__encounter"),
        name=OuterRef("scene__name"),
        started_at__range=(at, at + PAUSE),
    )
    return span.rows().filter(~Exists(fought) | Q(scene__rest=True))


def tell_scenes(member: Member, span: Span) -> Iterator[Happening]:
    for visit in _visits(span) if member.is_gm else ():
        scene = visit.scene
        name = scene.name if scene else visit.name
        text = f"{isolate(name)}." + (" " + _("A rest.") if scene and scene.rest else "")
        yield Happening(visit.created_at, "map", text, name, scene.get_absolute_url() if scene else "")


@compiled(unread=["plan"])
def _fights(span: Span) -> QuerySet[Fight]:
    return span.rows()


def tell_fights(member: Member, span: Span) -> Iterator[Happening]:
    """Players know of a fight by the foes that they saw in it, or by its turns."""
    for fight in _fights(span):
        if member.is_gm:
            yield Happening(
                fight.started_at,
                "swords",
                f"{isolate(fight.name)}. {_ending(fight, fight.collapsed)}",
                fight.name,
                secret=_bands(fight),
                gm_notes=fight.notes,
            )
        elif (foes := _seen_foes(fight)) or fight.seen_turn:
            against = _("A fight against %(foes)s.") % {"foes": listed(foes)} if foes else _("A fight.")
            ending = _ending(fight, [it for it in fight.collapsed if it["seen"]])
            yield Happening(fight.started_at, "swords", f"{against} {ending}")


def _seen_foes(fight: Fight) -> list[str]:
    line_up, heads = LineUp(fight, ()), Counter[str]()
    for head in sorted((it for it in line_up.heads if it.seen), key=lambda it: it.seen):
        heads[line_up.own_name(head) or _("A foe")] += head.count
    return [name if count == 1 else f"{name} ({count})" for name, count in heads.items()]


def _ending(fight: Fight, collapsed: list[dict[str, Any]]) -> str:
    if not fight.outcome:
        return _("It is not over.")
    facts = {"outcome": OUTCOMES.label(fight.outcome), "count": fight.round}
    ending = (
        ngettext("%(outcome)s, in one round.", "%(outcome)s, after %(count)s rounds.", fight.round) % facts
    )
    if collapsed:
        ending += " " + _("Collapsed: %(names)s.") % {"names": listed(it["name"] for it in collapsed)}
    return ending


def _bands(fight: Fight) -> str:
    planned, began = (it and words.BANDS.label(it) for it in (fight.planned_band, fight.start_band))
    if planned and began and planned != began:
        return _("planned %(planned)s, began %(began)s") % {"planned": planned, "began": began}
    return began


@access.compiled_rolls
def _rolls(member: Member, span: Span) -> QuerySet[Roll]:
    return access.rolls(member).filter(call__in=span.rows().values("call")).reverse()


def tell_rolls(member: Member, span: Span) -> Iterator[Happening]:
    """A line a call, worked out from the log's entries as this member gets them.

    A call that did not matter is a line with no text, which an evening only counts.
    """
    calls: dict[int, list[Roll]] = defaultdict(list)
    for roll in _rolls(member, span):
        calls[roll.call_id].append(roll)
    everyone = set() if member.pk else _players(member)
    for rolls in calls.values():
        call, known = rolls[0].call, [log.entry(member, it) for it in rolls]
        rollers = {it.character.player_id for it in rolls if it.character}
        # A name that every player has read is safe for all.
        common = bool(everyone) and everyone <= rollers and not call.blind
        named = member.is_gm or common or (member.pk in rollers and not call.blind)
        judged = [it for it in known if it.success is not None]
        decided = [it for it in judged if any(shown.line.decisive for shown in it.lines)]
        told = not call.own and ((named and call.name) or not all(it.success for it in judged))
        if not (judged and (told or decided)):
            yield from (Happening(it.created_at, "dices", "") for it in rolls)
            continue
        name = str(call) if named else known[0].name
        secret = (
            _("Blind") if call.blind else _("The verdict is held") if any(it.held for it in known) else ""
        )
        text = " ".join([f"{isolate(name)}.", *_verdicts(judged, decided)])
        yield Happening(rolls[0].created_at, "dices", text, name, secret=secret if member.is_gm else "")


def _players(member: Member) -> set[int | None]:
    played = member.campaign.characters.filter(retired=False).exclude(player=None)
    return set(played.values_list("player", flat=True))


def _verdicts(judged: list[log.KnownRoll], decided: Iterable[log.KnownRoll]) -> Iterator[str]:
    """Of several tries, the last."""
    last = {it.character or it.character_name: it for it in judged}.values()
    for success, sentence in ((True, _("Success: %(names)s.")), (False, _("Failure: %(names)s."))):
        if names := [it.character_name for it in last if it.success is success]:
            yield sentence % {"names": listed(names)}
    for roll in (it for it in decided if it in last):
        yield f"{isolate(roll.character_name)}, {roll.reason}." if len(last) > 1 else f"{roll.reason}."
