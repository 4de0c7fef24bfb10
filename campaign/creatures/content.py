from collections.abc import Iterator
from typing import Annotated

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Found, Search, Section
from campaign.campaigns.models import Member
from campaign.catalogues import free_fields
from campaign.catalogues.pictures import entry_pictures
from campaign.catalogues.search import find_entries
from campaign.core import shapes
from campaign.core.quotas import Quota
from campaign.creatures import access
from campaign.creatures.models import Creature
from campaign.game import free_rows, words
from rules import Attribute, limits


def _find(member: Member, typed: str) -> Iterator[Found]:
    return find_entries(access.creatures(member), member, typed, lambda it: words.TIERS.label(it.tier))


SECTIONS = [
    Section(
        "creatures",
        Creature,
        quota=Quota(50_000, _("A campaign can have at most %(limit)s creatures.")),
        shapes={
            # Format 1 takes them at any length.
            "notes": str,
            "attributes": dict[Attribute, Annotated[int, shapes.within(limits.SCORE)]],
            **free_rows.SHAPES,
            "free_fields": shapes.rows(free_fields.EntryField, free_rows.MAX_FREE_ROWS),
            "translations": dict[str, str],
        },
        # The campaign's copies of them are in the file.
        left_out=("offered_checks",),
        wrong_key=free_fields.wrong_key,
        pictures=entry_pictures(access.creatures),
        search=Search("creature", _("Creature"), _find, rank=50),
    )
]
