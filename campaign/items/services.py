from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import RestrictedError

from campaign.campaigns import content
from campaign.campaigns.models import Member
from campaign.catalogues.entries import require_own
from campaign.core.models import update
from campaign.items.models import Item, ItemEffect


@transaction.atomic
def create_item(member: Member, *, effects: Iterable[dict[str, Any]] = (), **fields: Any) -> Item:
    item = Item(campaign=member.campaign, **fields)
    require_own(member, item)
    content.require_room(Item.objects.filter(campaign=member.campaign))
    item.save()
    set_effects(item, effects)
    return item


@transaction.atomic
def change_item(member: Member, item: Item, changes: dict[str, Any]) -> None:
    require_own(member, item)
    with content.watching_users(Item.objects.filter(pk=item.pk)):
        update(item, item.edited({name: value for name, value in changes.items() if name != "effects"}))
        if "effects" in changes:
            set_effects(item, changes["effects"])


def set_effects(item: Item, effects: Iterable[dict[str, Any]]) -> None:
    item.effect_rows.all().delete()
    ItemEffect.objects.bulk_create(ItemEffect(item=item, **effect) for effect in effects)
    item.refresh_from_db(fields=["effect_rows"])


def delete_item(member: Member, item: Item) -> None:
    """An item that is in use leaves the catalogue, and stays on the sheets and in the scenes that hold it."""
    require_own(member, item)
    try:
        item.delete()
    except RestrictedError:
        update(item, {"retired": True})
