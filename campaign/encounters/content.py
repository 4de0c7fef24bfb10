from typing import TypedDict

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Search, Section, Texts
from campaign.core import shapes
from campaign.core.quotas import Quota
from campaign.encounters import access
from campaign.encounters.models import Encounter, Foe
from campaign.encounters.services import change_encounter, drop_stale_acknowledgements
from rules import Band, WarningCode, limits

_MEMBER = shapes.of_columns(Foe, "name", "count", "ranged", "exhaustion", "present")
PartyMember = TypedDict("PartyMember", _MEMBER, total=False)  # type: ignore[misc]
_REASONS = [f"{side}_{it}" for side in ("party", "foes") for it in ("penalty_name", "adjustment_reason")]
SHAPES = {
    "party_members": shapes.rows(PartyMember, limits.MAX_ROWS) | None,
    "acknowledged": dict[WarningCode, list[Band | None]],
}


SECTIONS = [
    Section(
        "encounters",
        Encounter,
        recheck=drop_stale_acknowledgements,
        quota=Quota(5000, _("A campaign can have at most %(limit)s encounters.")),
        shapes=SHAPES,
        search=Search("encounter", _("Encounter"), rank=30),
        texts=Texts(
            access.encounters,
            secret=("hint", "way_out", "gm_notes"),
            linked=True,
            secret_words=lambda it: [getattr(it, name) for name in _REASONS],
            change=change_encounter,
            wordless=("acknowledged", "party_members"),
        ),
    ),
    Section("foes", Foe, "encounter__campaign", most_in_file=limits.MAX_ROWS),
]
