from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Found, Search, Section
from campaign.campaigns.models import Member
from campaign.catalogues import free_fields
from campaign.catalogues.pictures import entry_pictures
from campaign.catalogues.search import find_entries
from campaign.core import shapes
from campaign.core.quotas import Quota
from campaign.game.free_rows import MAX_FREE_ROWS
from campaign.items import access, terms
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item


def _find(member: Member, typed: str) -> Iterator[Found]:
    return find_entries(access.items(member), member, typed, lambda item: "; ".join(map(str, item.effects)))


SECTIONS = [
    Section(
        "items",
        Item,
        quota=Quota(50_000, _("A campaign can have at most %(limit)s items.")),
        shapes={
            # Format 1 takes these at any length.
            "description": str,
            "description_en": str,
            "free_fields": shapes.rows(free_fields.ItemField, MAX_FREE_ROWS),
            "translations": dict[str, str],
        },
        wrong_key=free_fields.wrong_key,
        after_switching=terms.after_switching,
        nested={"effects": ("effect_rows", MAX_EFFECTS)},
        pictures=entry_pictures(access.items),
        search=Search("item", _("Magic item"), _find, rank=60),
    )
]
