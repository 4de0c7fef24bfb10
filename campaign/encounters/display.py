"""An assessment as pages and the API show it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

import rules
from campaign.campaigns.models import Campaign
from campaign.encounters import advice, assessment
from campaign.encounters.models import Encounter
from campaign.game.warnings import ShownWarning
from rules.bands import gauge_position


@dataclass(frozen=True)
class Reading:
    """Planned or now: one of the two marks on the gauge."""

    key: str
    label: str
    balance: rules.Balance

    @property
    def position(self) -> str:
        """From the left edge, in percent, since SVG knows nothing of the text's direction."""
        if self.balance.ratio is None or self.balance.band is None:
            return ""
        along = gauge_position(self.balance.ratio, self.balance.band)
        return f"{float(1 - along if get_language_bidi() else along):.1%}"

    @property
    def why_no_band(self) -> str:
        if not self.balance.foes.head_count:
            return _("No foes yet")
        return _("The party has no power") if self.balance.party.head_count else _("Nobody in the party")


@dataclass(frozen=True)
class ShownAssessment:
    assessment: rules.Assessment
    acknowledged: Collection[str] = field(default_factory=set)
    # Under a "what if", so that it is never taken for the party's present state.
    supposed: bool = False

    @property
    def planned(self) -> Reading:
        return Reading("planned", _("Planned"), self.assessment.planned)

    @property
    def now(self) -> Reading:
        return Reading("now", _("Supposed") if self.supposed else _("Now"), self.assessment.now)

    @property
    def agree(self) -> bool:
        """Whether one reading says it all, as it does for a fight that had no plan."""
        planned, now = self.assessment.planned, self.assessment.now
        same = (planned.ratio, planned.points_left) == (now.ratio, now.points_left)
        return same or not planned.foes.members

    @property
    def readings(self) -> list[Reading]:
        return [self.now] if self.agree else [self.planned, self.now]

    @property
    def party_differs(self) -> bool:
        return self.assessment.planned.party.members != self.assessment.now.party.members

    @property
    def expect(self) -> str:
        return str(advice.EXPECT[self.assessment.band]) if self.assessment.band else ""

    @cached_property
    def warnings(self) -> list[ShownWarning]:
        return [
            ShownWarning(
                it, *advice.wording(it, self.assessment, self.now.label), it.code in self.acknowledged
            )
            for it in self.assessment.warnings
        ]

    @property
    def open_warnings(self) -> list[ShownWarning]:
        return [warning for warning in self.warnings if not warning.acknowledged]

    def as_dict(self) -> dict[str, object]:
        return {"planned": self.assessment.planned, "now": self.assessment.now, "warnings": self.warnings}


def show(encounter: Encounter, result: rules.Assessment, *, supposed: bool = False) -> ShownAssessment:
    return ShownAssessment(result, assessment.acknowledged(encounter, result), supposed)


def show_all(campaign: Campaign, encounters: Iterable[Encounter]) -> list[tuple[Encounter, ShownAssessment]]:
    rows = list(encounters)
    results = assessment.assess_all(rows, assessment.party_of(campaign), campaign.house_rules)
    return [(row, show(row, result)) for row, result in zip(rows, results, strict=True)]
