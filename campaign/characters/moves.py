"""Gear that came, went or changed hands, in words: for the history and for the evenings."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.campaigns import history
from campaign.campaigns.happenings import Chronicle, Happening, Span
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled
from campaign.catalogues.models import in_readers_language
from campaign.characters import access
from campaign.characters.models import ADDED, FOUND, GIVEN, HANDED, REMOVED, USED, Character, Move
from campaign.core.text import isolate

ICONS = {FOUND: "gem", GIVEN: "gift", HANDED: "hand", USED: "flask-round"}


def counted(name: str, quantity: int) -> str:
    if quantity == 1:
        return isolate(name)
    return _("%(name)s (%(quantity)s)") % {"name": isolate(name), "quantity": f"{quantity:,}"}


def holder_name(holder: Character | None) -> str:
    return holder.name if holder else _("The party's stash")


def _name(move: Move) -> str:
    return in_readers_language(move.name, move.name_en) or _("An unidentified item")


def _sentence(move: Move, name: str) -> str:
    facts = {"name": counted(name, move.quantity)}
    if move.kind == HANDED:
        giver, receiver = (isolate(it) if it else "" for it in (move.giver, move.receiver))
        if giver and receiver:
            words = _("%(giver)s handed %(name)s to %(receiver)s")
        else:
            words = (
                _("%(giver)s put %(name)s in the stash")
                if giver
                else _("%(receiver)s took %(name)s from the stash")
            )
        return words % (facts | {"giver": giver, "receiver": receiver})
    what = {
        FOUND: _("%(name)s found"),
        GIVEN: _("%(name)s given"),
        ADDED: _("%(name)s added"),
        USED: _("%(name)s used"),
        REMOVED: _("%(name)s taken away"),
    }[move.kind]
    whose = isolate(holder_name(move.giver or move.receiver))
    return _("%(name)s: %(what)s") % {"name": whose, "what": what % facts}


class MoveRecord(history.Record):
    """It speaks for the lots that changed, which may be on a sheet that its maker cannot see."""

    joined = ("giver", "receiver")

    @classmethod
    def covers(cls, values: dict[str, Any]) -> Collection[str]:
        also = {USED: ["characters.condition"], FOUND: ["adventures.treasure"]}.get(
            values.get("kind", ""), []
        )
        return ["characters.possession", "characters.stashed", *also]

    def watched(self) -> AbstractContextManager[None]:
        return nullcontext()

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        return _sentence(self.row, (self.member.is_gm and self.row.true_name) or _name(self.row))

    def require_may_restore(self, values: dict[str, Any]) -> None:
        rights, kind = access.gear_rights(self.member), self.row.kind
        if kind == HANDED:
            access.require_right(rights.hand_over if self.row.giver_id else rights.take)
        elif kind != USED:
            access.require_right(rights.edit)


def _knows(member: Member, move: Move) -> bool:
    """A player knows what touched their own sheets, and the stash."""
    ends = [it for it in (move.giver, move.receiver) if it]
    if member.is_gm or any(it.player_id == member.pk for it in ends):
        return member.is_gm or all(it.player_id or it.ally for it in ends)
    in_stash = len(ends) < (2 if move.kind == HANDED else 1)
    return in_stash and all(it.player_id or it.ally for it in ends)


@compiled(
    *MoveRecord.joined,
    unread=[f"{end}__{name}" for end in MoveRecord.joined for name in ("notes", "gm_notes")],
)
def _told(span: Span) -> QuerySet[Move]:
    return span.rows().filter(kind__in=ICONS)


def _tell(member: Member, span: Span) -> Iterator[Happening]:
    for move in _told(span):
        if _knows(member, move):
            name, secret = _name(move), move.true_name if member.is_gm else ""
            yield Happening(move.created_at, ICONS[move.kind], _sentence(move, name), name, secret=secret)


CHRONICLE = Chronicle(_tell, opens=Q(kind=FOUND))
