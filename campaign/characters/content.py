from collections.abc import Iterator
from typing import Annotated, TypedDict

from django.utils.translation import gettext_lazy as _
from msgspec import Meta

from campaign.campaigns.content import Found, Pictured, Search, Section
from campaign.campaigns.models import Member
from campaign.campaigns.search import by_name
from campaign.characters import access, records, services, sheets
from campaign.characters.models import MAX_NEW_SKILLS, Character, Condition, Possession, SavedCondition, Tie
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


def _find_held(member: Member, typed: str) -> Iterator[Found]:
    """A GM finds the items themselves."""
    return (
        Found(item.id, item.name, sheet.get_absolute_url(), sheet.name)
        for sheet in (() if member.is_gm else sheets.sheets(member))
        for item in sheet.inventory
        if matches(f"{item.name} {item.appearance}", typed)
    )


SECTIONS = [
    Section(
        "characters",
        Character,
        quota=Quota(1000, _("A campaign can have at most %(limit)s characters.")),
        shapes=free_rows.SHAPES | {"proposed_skills": shapes.rows(ProposedSkill, MAX_NEW_SKILLS)},
        record=records.CharacterRecord,
        pictures=Pictured(access.portraits, access.characters, services.change_character),
        search=Search(
            "character", _("Character"), lambda it, typed: by_name(access.characters(it), typed), rank=10
        ),
    ),
    Section(
        "possessions",
        Possession,
        "character__campaign",
        quota=Quota(500, _("A character can carry at most %(limit)s items.")),
        record=records.PossessionRecord,
        pictures=Pictured(access.item_pictures),
        search=Search("item", _("Magic item"), _find_held, rank=60),
        watching=records.watching_holders,
    ),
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
        search=Search(
            "saved_condition",
            _("Saved condition"),
            lambda it, typed: by_name(access.saved_conditions(it), typed),
            rank=70,
        ),
    ),
]
