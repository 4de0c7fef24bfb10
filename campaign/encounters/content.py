from collections.abc import Iterator
from typing import TypedDict

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Found, Search, Section
from campaign.campaigns.models import Member
from campaign.campaigns.search import by_name
from campaign.core import shapes
from campaign.core.quotas import Quota
from campaign.encounters import access
from campaign.encounters.models import Encounter, Foe
from campaign.encounters.services import drop_stale_acknowledgements
from rules import Band, WarningCode, limits

_MEMBER = shapes.of_columns(Foe, "name", "count", "ranged", "exhaustion", "present")
PartyMember = TypedDict("PartyMember", _MEMBER, total=False)  # type: ignore[misc]
SHAPES = {
    "party_members": shapes.rows(PartyMember, limits.MAX_ROWS) | None,
    "acknowledged": dict[WarningCode, list[Band | None]],
}


def _find(member: Member, typed: str) -> Iterator[Found]:
    return by_name(access.encounters(member).prefetch_related(None), typed)


SECTIONS = [
    Section(
        "encounters",
        Encounter,
        recheck=drop_stale_acknowledgements,
        quota=Quota(5000, _("A campaign can have at most %(limit)s encounters.")),
        shapes=SHAPES,
        search=Search("encounter", _("Encounter"), _find, rank=30),
    ),
    Section("foes", Foe, "encounter__campaign", most_in_file=limits.MAX_ROWS),
]
