"""The encounter calculator, which needs no account."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.api.base import Calculator
from campaign.campaigns.api.house_rules import HouseRulesSerializer, house_rules_of
from campaign.encounters.api import sides
from campaign.encounters.display import ShownAssessment
from campaign.encounters.plans import Plan

_NORMAL = {
    "party_power": 40,
    "foe_power": 30,
    "ratio": "3/4",
    "percent": 75.0,
    "band": "normal",
    "on_border": True,
    "points_left": 0,
}


class EncounterQuestionSerializer(sides.PlanSerializer):
    house_rules = HouseRulesSerializer(required=False)


class Encounter(Calculator):
    serializer_class = EncounterQuestionSerializer
    examples = {
        "post": {
            "party": {"members": [{"count": 4}]},
            "foes": {"members": [{"name": "Moss worm", "tier": "challenging", "count": 3}]},
        }
    }
    example_answer = {"planned": _NORMAL, "now": _NORMAL, "warnings": []}

    @extend_schema(summary="Assess an encounter", responses=sides.AssessmentSerializer)
    def post(self, request: Request) -> Response:
        """How hard an encounter is, planned and now, with its warnings."""
        body = self.read()
        result = rules.assess(sides.checked(Plan.of(body)).for_rules(), house_rules_of(body))
        return Response(sides.AssessmentSerializer(ShownAssessment(result).as_dict()).data)
