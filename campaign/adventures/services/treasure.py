"""A scene's treasure reaches the party, once."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.adventures.models import Scene, Treasure
from campaign.adventures.services import add_treasure
from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.characters import gear
from campaign.characters.models import FOUND, Character
from campaign.core.models import update
from campaign.core.search import matching
from campaign.core.text import fold, isolate
from campaign.items.access import items


@history.atomic()
def add_typed(member: Member, scene: Scene, things: list[tuple[str, int]]) -> None:
    """The whole name of a magic item means that item."""
    for name, quantity in things:
        named = (
            it for it in matching(items(member), name)[:50] if fold(name) in (fold(it.name), fold(it.name_en))
        )
        item = next(named, None)
        add_treasure(member, scene, item, name="" if item else name, quantity=quantity)


def change(member: Member, row: Treasure, changes: dict[str, Any]) -> None:
    require_gm(member)
    gear.require_one_kind(changes.get("item", row.item), changes.get("name", row.name))
    given = row.quantity - row.left
    if changes.get("quantity", given) < given:
        raise ValidationError({"quantity": _("More than that has already been given.")})
    update(row, changes)


@history.atomic()
def give(
    member: Member, row: Treasure, to: Character | None, quantity: int | None = None, **state: bool
) -> None:
    """All that is left by default, into the bag. With nobody, into the stash."""
    require_gm(member)
    if not row.left:
        raise ValidationError(_("%(name)s has already been given.") % {"name": isolate(row)})
    quantity = row.left if quantity is None else quantity
    gear.require_enough(str(row), row.left, quantity)
    taker = to.name if to else ""
    shares = {it["name"]: it["quantity"] for it in row.shares}
    shares[taker] = shares.get(taker, 0) + quantity
    history.change(member, row, {"shares": [{"name": name, "quantity": it} for name, it in shares.items()]})
    state = {"identified": row.identified, "equipped": False, **state}
    gear.give(member, to, row.item, name=row.name, quantity=quantity, kind=FOUND, **state)


class TreasureRecord(history.Record):
    """Only its giving is recorded, which a `Move` puts into words."""

    def companions(self, changed: Collection[str]) -> Collection[str]:
        return ("item_id", "name")

    def watched(self) -> AbstractContextManager[None]:
        return nullcontext()

    def describe_change(self, before: dict[str, Any], after: dict[str, Any]) -> str:
        return ""
