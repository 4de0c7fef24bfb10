"""Which characters a member may see, and which of their fields they may change."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet, Sum
from django.http import Http404
from django.utils.translation import gettext as _

from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled, grouped
from campaign.characters.models import Character, Condition, Held, Possession, SavedCondition, Stashed
from campaign.characters.outside import outside_penalty
from campaign.items.access import DESCRIPTIONS
from campaign.items.models import ItemEffect
from rules import Attribute

OWN_WORDS = frozenset({"name", "picture", "notes", "free_fields", "counters", "proposed_skills"})
SCORES = frozenset({*map(str, Attribute), "skills", "luck_modifier", "armour_bonus", "ranged"})
STATE = frozenset({"exhaustion", "present", "equipped"})
GM_ONLY = frozenset(
    {
        "player",
        "ally",
        "retired",
        "collapsed",
        "gm_notes",
        "item",
        "identified",
        "revealed",
        "charges",
        "spent",
    }
)


def characters(member: Member) -> QuerySet[Character]:
    rows = Character.objects.filter(campaign_id=member.campaign_id).select_related("player__user")
    return rows if member.is_gm else rows.filter(player=member)


@compiled("player", "player__user")
def first_characters(member: Member, most: int, **filters: int) -> QuerySet[Character]:
    return characters(member).filter(**filters)[:most]


def character(member: Member, character_id: int) -> Character:
    for row in first_characters(member, 1, pk=character_id):
        return row
    raise Http404


def party(member: Member) -> QuerySet[Character]:
    """Whose names and portraits the member knows. One that nobody plays is the GM's, unless an ally."""
    rows = Character.objects.filter(campaign_id=member.campaign_id, retired=False)
    rows = rows.only("name", "picture", "campaign", "player", "present", "retired", "ally")
    return rows if member.is_gm else rows.filter(Q(player__isnull=False) | Q(ally=True))


def in_party(row: Character) -> bool:
    """Whether every player's `party` has it."""
    return not row.retired and bool(row.player_id or row.ally)


def portraits(member: Member) -> QuerySet[Any]:
    known = Q(player=member) | Q(pk__in=party(member).values("pk"))
    return Character.objects.filter(known, campaign=member.campaign_id).values("picture")


def item_pictures(member: Member) -> QuerySet[Any]:
    return Possession.objects.filter(character__player=member, identified=True).values("item__picture")


def stash_pictures(member: Member) -> QuerySet[Any]:
    return Stashed.objects.filter(campaign=member.campaign_id, identified=True).values("item__picture")


def lots(member: Member, holder: Character | None) -> QuerySet[Any]:
    """What a character holds, or with none, the stash. The caller has found the character."""
    rows = holder.inventory.all() if holder else member.campaign.stash.all()
    return rows.select_related("item").defer(*DESCRIPTIONS).prefetch_related("item__effect_rows")


def holdings(member: Member, item_id: int) -> list[dict[str, Any]]:
    """For a GM: who has an item, how many, and how much of it they know. The stash comes last."""
    facts, total = ("identified", "revealed"), Sum("quantity")
    own = Possession.objects.filter(character__in=characters(member), item=item_id)
    own_rows = own.values("character", "character__name", *facts).annotate(total=total).order_by("character")
    shared = member.campaign.stash.filter(item=item_id).values(*facts).annotate(total=total).order_by(*facts)
    return [dict(it) for it in (*own_rows, *shared)] if member.is_gm else []


def holder(member: Member, character_id: int | None) -> Character | None:
    return None if character_id is None else character(member, character_id)


def with_belongings(rows: Sequence[Character]) -> Sequence[Character]:
    """All that a rating needs, in a number of queries that does not grow with the party."""
    if not rows:
        return rows
    ids = tuple(row.pk for row in rows)
    held = _held(ids)
    items = [it.item for it in held if it.item]
    effects = grouped(_effects(tuple(sorted({it.pk for it in items}))), "item_id")
    for item in items:
        item.loaded_effects = effects[item.pk]
    lots, states = grouped(held, "character_id"), grouped(_conditions(ids), "character_id")
    penalty = outside_penalty(rows[0].campaign_id, "party")
    for row in rows:
        row.loaded_lots, row.loaded_conditions, row.outside = lots[row.pk], states[row.pk], penalty
    return rows


@compiled("item", unread=DESCRIPTIONS)
def _held(character_ids: tuple[int, ...]) -> QuerySet[Possession]:
    return Possession.objects.filter(character__in=character_ids)


@compiled()
def _effects(item_ids: tuple[int, ...]) -> QuerySet[ItemEffect]:
    return ItemEffect.objects.filter(item__in=item_ids)


@compiled()
def _conditions(character_ids: tuple[int, ...]) -> QuerySet[Condition]:
    return Condition.objects.filter(character__in=character_ids)


def conditions(member: Member, character_id: int) -> QuerySet[Condition]:
    rows = character(member, character_id).conditions.all()
    return rows if member.is_gm else rows.filter(hidden=False)


def saved_conditions(member: Member) -> QuerySet[SavedCondition]:
    rows = SavedCondition.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.none()


def may_create(member: Member) -> bool:
    return member.is_gm or member.campaign.players_make_characters


def editable(member: Member, *, creating: bool = False) -> frozenset[str]:
    if member.is_gm:
        return OWN_WORDS | SCORES | STATE | GM_ONLY
    scores = SCORES if creating or member.campaign.players_edit_scores else frozenset()
    state = STATE if member.campaign.players_edit_state else frozenset()
    return OWN_WORDS | scores | state


def require_editable(member: Member, row: Character | Held, changes: dict[str, Any]) -> None:
    allowed = editable(member, creating=row.pk is None)
    for name, value in changes.items():
        # Sending a secret back unchanged is refused too, or the answer would confirm a guess.
        secret = name in ("gm_notes", "item", "revealed")
        # An undo names a link by its column.
        if name.removesuffix("_id") not in allowed and (secret or getattr(row, name) != value):
            raise PermissionDenied(_("In this campaign only a GM can change that."))


class GearRights(NamedTuple):
    edit: bool
    hand_over: bool
    take: bool


def gear_rights(member: Member) -> GearRights:
    it = member.campaign
    allowed = (it.players_edit_gear, it.players_hand_over, it.players_take_from_stash)
    return GearRights(*(member.is_gm or right for right in allowed))


def require_right(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied(_("In this campaign only a GM can change that."))
