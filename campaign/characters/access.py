"""Which characters a member may see, and which of their fields they may change."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign.campaigns.models import Member
from campaign.characters.models import Character, Condition, Possession, SavedCondition
from campaign.characters.outside import outside_penalty
from campaign.items.access import DESCRIPTIONS
from rules import Attribute

OWN_WORDS = frozenset({"name", "picture", "notes", "free_fields", "counters", "proposed_skills"})
SCORES = frozenset({*map(str, Attribute), "skills", "luck_modifier", "armour_bonus", "ranged"})
STATE = frozenset({"exhaustion", "present", "equipped"})
GM_ONLY = frozenset({"player", "ally", "retired", "collapsed", "gm_notes", "item", "identified", "revealed"})


def characters(member: Member) -> QuerySet[Character]:
    rows = Character.objects.filter(campaign_id=member.campaign_id).select_related("player__user")
    return rows if member.is_gm else rows.filter(player=member)


def character(member: Member, character_id: int) -> Character:
    return get_object_or_404(characters(member), pk=character_id)


def portraits(member: Member) -> QuerySet[Any]:
    """A player sees their own, and those of the characters that the party's other players play."""
    in_party = Q(player__isnull=False, retired=False)
    return Character.objects.filter(Q(player=member) | in_party, campaign=member.campaign_id).values(
        "picture"
    )


def item_pictures(member: Member) -> QuerySet[Any]:
    return Possession.objects.filter(character__player=member, identified=True).values("item__picture")


def with_belongings(rows: Sequence[Character]) -> Sequence[Character]:
    """All that a rating needs, in a number of queries that does not grow with the party."""
    held = Prefetch("inventory", Possession.objects.select_related("item").defer(*DESCRIPTIONS))
    prefetch_related_objects(rows, held, "inventory__item__effect_rows", "conditions")
    if rows:
        penalty = outside_penalty(rows[0].campaign_id, "party")
        for row in rows:
            row.outside = penalty
    return rows


def conditions(member: Member, character_id: int) -> QuerySet[Condition]:
    rows = character(member, character_id).conditions.all()
    return rows if member.is_gm else rows.filter(hidden=False)


def saved_conditions(member: Member) -> QuerySet[SavedCondition]:
    rows = SavedCondition.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.none()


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
