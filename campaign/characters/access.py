"""Which characters a member may see, and which of their fields they may change."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.campaigns.models import Member
from campaign.campaigns.prepared import attach, only, prepared
from campaign.characters.models import Character, Condition, Possession
from campaign.items.models import ItemEffect
from rules import Attribute

OWN_WORDS = frozenset({"name", "notes", "free_fields", "counters"})
SCORES = frozenset({*map(str, Attribute), "skills", "luck_modifier", "armour_bonus", "ranged"})
STATE = frozenset({"exhaustion", "present", "equipped"})
GM_ONLY = frozenset({"player", "ally", "retired", "collapsed", "gm_notes", "item", "identified", "revealed"})


def characters(member: Member) -> QuerySet[Character]:
    rows = Character.objects.filter(campaign_id=member.campaign_id).select_related("player__user")
    return rows if member.is_gm else rows.filter(player=member)


all_characters = prepared(characters)


@prepared
def _character(member: Member, character_id: int) -> QuerySet[Character]:
    return characters(member).filter(pk=character_id)


def character(member: Member, character_id: int) -> Character:
    return only(_character(member, character_id))


@prepared
def _possessions(character_ids: list[int]) -> QuerySet[Possession]:
    return Possession.objects.filter(character__in=character_ids).select_related("item")


@prepared
def _effects(item_ids: list[int]) -> QuerySet[ItemEffect]:
    return ItemEffect.objects.filter(item__in=item_ids)


@prepared
def _conditions(character_ids: list[int]) -> QuerySet[Condition]:
    return Condition.objects.filter(character__in=character_ids)


def with_belongings(rows: Sequence[Character]) -> Sequence[Character]:
    """All that a sheet needs, in a number of queries that does not grow with the party."""
    ids = [row.pk for row in rows]
    held = _possessions(ids)
    effects = _effects(list({it.item_id for it in held}))
    attach((it.item for it in held), "effect_rows", ((it.item_id, it) for it in effects))
    attach(rows, "inventory", ((it.character_id, it) for it in held))
    attach(rows, "conditions", ((it.character_id, it) for it in _conditions(ids)))
    return rows


def conditions(member: Member, character_id: int) -> QuerySet[Condition]:
    rows = character(member, character_id).conditions.all()
    return rows if member.is_gm else rows.filter(hidden=False)


def inventory(member: Member, character_id: int) -> QuerySet[Possession]:
    return (
        character(member, character_id).inventory.select_related("item").prefetch_related("item__effect_rows")
    )


def may_create(member: Member) -> bool:
    return member.is_gm or member.campaign.players_make_characters


def editable(member: Member, *, creating: bool = False) -> frozenset[str]:
    if member.is_gm:
        return OWN_WORDS | SCORES | STATE | GM_ONLY
    scores = SCORES if creating or member.campaign.players_edit_scores else frozenset()
    state = STATE if member.campaign.players_edit_state else frozenset()
    return OWN_WORDS | scores | state


def require_editable(member: Member, row: Character | Possession, changes: dict[str, Any]) -> None:
    allowed = editable(member, creating=row.pk is None)
    for name, value in changes.items():
        # Sending a secret back unchanged is refused too, or the answer would confirm a guess.
        if name not in allowed and (name in ("gm_notes", "item", "revealed") or getattr(row, name) != value):
            raise PermissionDenied(_("In this campaign only a GM can change that."))
