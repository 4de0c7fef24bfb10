"""The running fight's penalty to one side's rolls. Fights are in a higher app, so this reads upward."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from django.db.models.functions import JSONObject
from django.utils.translation import gettext as _

import rules
from campaign.campaigns.models import Campaign
from campaign.campaigns.statements import compiled_values
from rules.modifiers import outside_modifier


@dataclass(frozen=True)
class OutsidePenalty:
    points: int = 0
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or _("Outside conditions")

    @property
    def modifiers(self) -> list[rules.Modifier]:
        return [outside_modifier(self.label, self.points)] if self.points else []


NO_PENALTY = OutsidePenalty()


def penalty_in(conditions: Mapping[str, Any], side: str) -> OutsidePenalty:
    """`side` is party or foes. With no points it has no name, which is a secret until it applies."""
    points = conditions.get(f"{side}_penalty")
    return OutsidePenalty(points, conditions.get(f"{side}_penalty_name") or "") if points else NO_PENALTY


@compiled_values
def _conditions(campaign_id: int, side: str) -> QuerySet[Any, Any]:
    keys = [f"{side}_penalty", f"{side}_penalty_name"]
    rows = Campaign.objects.filter(pk=campaign_id, fights__outcome="").order_by()
    planned = JSONObject(**{key: F(f"fights__plan__{key}") for key in keys})
    return rows.values_list(planned, "fights__outside")


def outside_penalty(campaign_id: int, side: str) -> OutsidePenalty:
    for plan, outside in _conditions(campaign_id, side):
        return penalty_in(plan | outside, side)
    return NO_PENALTY
