from collections.abc import Iterator
from typing import Annotated, TypedDict

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaign.campaigns.content import Found, Pictured, Search, Section, Texts
from campaign.campaigns.models import Member
from campaign.characters import access, moves, records, services, sheets
from campaign.characters.models import (
    MAX_NEW_SKILLS,
    Character,
    Condition,
    Move,
    Possession,
    SavedCondition,
    Stashed,
    Tie,
)
from campaign.core import shapes
from campaign.core.fields import TERM_LENGTH
from campaign.core.quotas import Quota
from campaign.core.search import matches
from campaign.game import free_rows
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import ItemEffect
from rules import limits

EFFECTS = shapes.rows(shapes.of_model(ItemEffect), MAX_EFFECTS)


class ProposedSkill(TypedDict):
    name: Annotated[str, Meta(min_length=1, max_length=TERM_LENGTH)]
    rank: Annotated[int, shapes.within(limits.RANK)]


def _says(known: sheets.KnownItem, typed: str) -> bool:
    it = sheets.as_worded_item(known)
    fields = " ".join(row["value"] for row in it.free_fields)
    return matches(f"{it.name} {it.appearance} {it.description} {fields}", typed)


def _find_held(member: Member, typed: str) -> Iterator[Found]:
    """A GM finds the magic items themselves."""
    own = [] if member.is_gm else list(access.characters(member))
    for sheet in sheets.sheets_of(member, own, sheets.DESCRIPTION_LENGTH):
        for it in sheet.inventory:
            if not it.plain and _says(it, typed):
                yield Found(it.id, it.name, f"{sheet.get_absolute_url()}#gear", sheet.name)


def _find_gear(member: Member, typed: str) -> Iterator[Found]:
    """Plain gear on the sheets, and the stash. As an `item`, a program would take its id for an item's."""
    rows = Possession.objects.filter(character__in=access.characters(member), item=None)
    for pk, name, holder_id, holder in rows.values_list("pk", "name", "character", "character__name"):
        if matches(name, typed):
            yield Found(
                pk, name, reverse("sheet", args=[member.campaign_id, holder_id], fragment="gear"), holder
            )
    page = reverse("party", args=[member.campaign_id], fragment="stash")
    for it in sheets.stash(member):
        if (it.plain or not member.is_gm) and _says(it, typed):
            yield Found(it.id, it.name, page, moves.holder_name(None))


SECTIONS = [
    Section(
        "characters",
        Character,
        quota=Quota(1000, _("A campaign can have at most %(limit)s characters.")),
        shapes=free_rows.SHAPES | {"proposed_skills": shapes.rows(ProposedSkill, MAX_NEW_SKILLS)},
        record=records.CharacterRecord,
        pictures=Pictured(access.portraits, access.characters, services.change_character),
        search=Search("character", _("Character"), rank=10),
        texts=Texts(
            access.characters,
            shared=("notes",),
            secret=("gm_notes",),
            linked=True,
            words=lambda it: [f"{row['name']}: {row['value']}" for row in it.free_fields],
            change=services.change_character,
            editable=access.characters,
            wordless=("counters", "skills", "proposed_skills"),
            card="characters/peek.html",
        ),
    ),
    Section(
        "possessions",
        Possession,
        "character__campaign",
        quota=Quota(500, _("A character can carry at most %(limit)s items.")),
        wrong_key=Possession.wrong_key,
        record=records.PossessionRecord,
        pictures=Pictured(access.item_pictures),
        search=Search("item", _("Magic item"), _find_held, rank=60),
        watching=records.watching_holders,
    ),
    Section(
        "stash",
        Stashed,
        quota=Quota(500, _("The stash can hold at most %(limit)s items.")),
        wrong_key=Stashed.wrong_key,
        record=records.StashedRecord,
        search=Search("gear", _("Gear"), _find_gear, rank=61),
        watching=records.watching_stashes,
        pictures=Pictured(access.stash_pictures),
    ),
    Section("moves", Move, record=moves.MoveRecord, chronicle=moves.CHRONICLE),
    Section(
        "conditions",
        Condition,
        "character__campaign",
        quota=Quota(500, _("A character can have at most %(limit)s conditions.")),
        shapes={"effects": EFFECTS},
        record=records.ConditionRecord,
    ),
    Section("ties", Tie, record=records.TieRecord),
    Section(
        "saved_conditions",
        SavedCondition,
        quota=Quota(100, _("A campaign can have at most %(limit)s saved conditions.")),
        shapes={"effects": EFFECTS},
        record=records.SavedConditionRecord,
        search=Search("saved_condition", _("Saved condition"), rank=70),
        texts=Texts(access.saved_conditions),
    ),
]
