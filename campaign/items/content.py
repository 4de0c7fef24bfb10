from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Found, Search, Section
from campaign.campaigns.models import Member
from campaign.catalogues.search import find_entries
from campaign.core.quotas import Quota
from campaign.items import access
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item


def _find(member: Member, typed: str) -> Iterator[Found]:
    return find_entries(access.items(member), member, typed, lambda item: "; ".join(map(str, item.effects)))


SECTIONS = [
    Section(
        "items",
        Item,
        quota=Quota(50_000, _("A campaign can have at most %(limit)s items.")),
        # Format 1 takes these at any length.
        shapes={"description": str, "description_en": str},
        nested={"effects": ("effect_rows", MAX_EFFECTS)},
        search=Search("item", _("Magic item"), _find, rank=60),
    )
]
