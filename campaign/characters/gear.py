"""Gear comes, goes and changes hands. A holder is a character, or None for the party's stash.

Lots of a magic item never merge in the database. If they did, ids, the history and what can be undone would
all differ between a ring and its cursed double.
"""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.campaigns import content, history
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters import access
from campaign.characters.models import (
    ADDED,
    GIVEN,
    HANDED,
    REMOVED,
    Character,
    Held,
    Move,
    Possession,
    Stashed,
)
from campaign.characters.sheets import Stack
from campaign.core.text import fold, isolate
from campaign.game.gear import QUANTITY
from campaign.items.models import Item
from campaign.items.terms import bring_for

# What a form sends in place of a character's id.
STASH = "stash"
TRAVELLING = ("item", "name", "identified", "revealed", "spent")


def facts_of(lot: Held) -> dict[str, Any]:
    return {name: getattr(lot, name) for name in TRAVELLING}


def put(
    member: Member, holder: Character | None, quantity: int, *, equipped: bool = False, **facts: Any
) -> Held:
    """Plain gear joins its namesake."""
    rows: Any = holder.inventory.all() if holder else member.campaign.stash.all()
    for lot in () if facts.get("item") else rows.filter(item=None):
        if fold(lot.name) == fold(facts["name"]):
            _resize(member, lot, lot.quantity + quantity)
            return lot  # type: ignore[no-any-return]
    content.require_room(rows)
    new: Held = (
        Possession(character=holder, equipped=equipped) if holder else Stashed(campaign=member.campaign)
    )
    for name, value in (facts | {"quantity": quantity}).items():
        setattr(new, name, value)
    return history.make(member, new)


def _resize(member: Member, lot: Held, quantity: int) -> None:
    if quantity > QUANTITY[-1]:
        message = _("One holder can have at most %(limit)s of a thing.")
        raise ValidationError({"quantity": message % {"limit": f"{QUANTITY[-1]:,}"}})
    if quantity:
        history.change(member, lot, {"quantity": quantity})
    else:
        history.delete(member, lot)


def require_enough(name: str, held: int, asked: int) -> None:
    if asked not in range(1, held + 1):
        message = _("%(name)s: you asked for %(asked)s, and the amount left is %(held)s.")
        facts = {"name": isolate(name), "asked": f"{asked:,}", "held": f"{held:,}"}
        raise ValidationError({"quantity": message % facts})


def draw(member: Member, stack: Stack, quantity: int) -> list[tuple[Held, int]]:
    """From the newest lots, so that the stack keeps its id. Says how many came from each."""
    require_enough(stack.known.name, stack.known.quantity, quantity)
    drawn = list(_shares(stack, quantity))
    for lot, count in drawn:
        _resize(member, lot, lot.quantity - count)
    return drawn[::-1]


def _shares(stack: Stack, quantity: int) -> Iterator[tuple[Held, int]]:
    for lot in reversed(stack.lots):
        if count := min(lot.quantity, quantity):
            quantity -= count
            yield lot, count


def note(member: Member, kind: str, lot: Held, quantity: int, **ends: Character | None) -> None:
    names = {"name": lot.name}
    if (item := lot.item) and lot.identified:
        names = {"name": item.name, "name_en": item.name_en}
    elif item:
        names = {"name": item.appearance, "name_en": item.appearance_en, "true_name": item.shown_name}
    history.make(member, Move(campaign=member.campaign, kind=kind, quantity=quantity, **names, **ends))
    history.playing(member)


def require_one_kind(item: Item | None, name: str) -> None:
    if bool(item) == bool(name):
        raise ValidationError({"item": _("Give either an item, or the name of plain gear.")})


@history.atomic()
def give(
    member: Member,
    holder: Character | None,
    item: Item | None = None,
    *,
    name: str = "",
    quantity: int = 1,
    kind: str = GIVEN,
    **state: Any,
) -> Held:
    """Something new. A player adds only plain gear."""
    require_one_kind(item, name)
    if item:
        require_gm(member)
        state = {"equipped": item.wearable or not state.get("identified", True), **state}
        lot = put(member, holder, quantity, item=item, **_as_stored(item, state))
        if lot.identified:
            bring_for(member, item)
    else:
        access.require_right(access.gear_rights(member).edit)
        lot = put(member, holder, quantity, name=name)
    note(member, kind if member.is_gm else ADDED, lot, quantity, receiver=holder)
    return lot


@history.atomic()
def add_plain(member: Member, holder: Character | None, things: list[tuple[str, int]]) -> None:
    for name, quantity in things:
        give(member, holder, name=name, quantity=quantity)


def _as_stored(item: Item, changes: dict[str, Any]) -> dict[str, Any]:
    changes = dict(changes)
    if (left := changes.pop("charges", None)) is not None:
        if left > item.charges:
            message = _("This item holds at most %(limit)s charges.")
            raise ValidationError({"charges": message % {"limit": item.charges}})
        changes["spent"] = item.charges - left
    # A curse cannot be shown on an item that shows nothing.
    return {"identified": True, **changes} if changes.get("revealed") else changes


@history.atomic()
def remove(member: Member, stack: Stack, quantity: int | None = None) -> None:
    """A player spends only plain gear, and the stash's only if they may take from it."""
    holder, rights = stack.lots[0].holder, access.gear_rights(member)
    if not stack.known.plain:
        require_gm(member)
    access.require_right(rights.edit and bool(holder or rights.take))
    quantity = stack.known.quantity if quantity is None else quantity
    draw(member, stack, quantity)
    note(member, REMOVED, stack.lots[0], quantity, giver=holder)


@history.atomic()
def change(member: Member, stack: Stack, changes: dict[str, Any]) -> None:
    """For every piece in the stack."""
    known, first = stack.known, stack.lots[0]
    # A secret that is sent back is refused whatever its value, or the answer would confirm a guess.
    guessed = () if member.is_gm else ("item", "revealed")
    changes = {key: it for key, it in changes.items() if key in guessed or it != getattr(known, key)}
    quantity, name = changes.pop("quantity", known.quantity), changes.pop("name", None)
    if known.plain:
        if changes:
            raise ValidationError(dict.fromkeys(changes, _("Plain gear has only a name and a quantity.")))
        if name:
            access.require_right(access.gear_rights(member).edit)
            changes["name"] = name
    else:
        access.require_right(changes.keys() <= access.editable(member))
        if "equipped" in changes and not (first.holder and known.wearable):
            raise ValidationError({"equipped": _("That cannot be worn.")})
        changes = _as_stored(changes.get("item", first.item), changes)
    for lot in stack.lots:
        history.change(member, lot, changes)
    if first.identified and changes.keys() & {"identified", "item"}:
        bring_for(member, first.item)
    if quantity < known.quantity:
        remove(member, stack, known.quantity - quantity)
    elif more := quantity - known.quantity:
        access.require_right(member.is_gm or (known.plain and access.gear_rights(member).edit))
        _resize(member, first, first.quantity + more)
        note(member, GIVEN if member.is_gm else ADDED, first, more, receiver=first.holder)


def receiver(member: Member, character_id: int | None) -> Character | None:
    """One who is missing and one whom the member does not know of get the same answer."""
    found = character_id and access.party(member).filter(pk=character_id).first()
    if character_id is not None and not found:
        raise ValidationError({"to": _("There is no such character in the party.")})
    return found or None


@history.atomic()
def hand_over(member: Member, stack: Stack, to: Character | None, quantity: int | None = None) -> None:
    """All of it by default. It arrives in the bag, with its secrets and its charges."""
    holder, rights = stack.lots[0].holder, access.gear_rights(member)
    own = to and to.player_id == member.pk
    access.require_right(rights.hand_over if holder else rights.take and bool(own or rights.hand_over))
    access.require_right(not stack.known.equipped or "equipped" in access.editable(member))
    if to == holder:
        raise ValidationError({"to": _("It is already there.")})
    if to and not to.present:
        raise ValidationError({"to": _("%(name)s is away, and cannot take it.") % {"name": isolate(to.name)}})
    quantity = stack.known.quantity if quantity is None else quantity
    for lot, count in draw(member, stack, quantity):
        put(member, to, count, **facts_of(lot))
    note(member, HANDED, stack.lots[0], quantity, giver=holder, receiver=to)
