"""One-click fixes. Each comes with the keys that make it, and those that undo it."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.api.base import Calculator, GMView
from campaign.campaigns.api.house_rules import house_rules_of
from campaign.encounters import access, assessment
from campaign.encounters.api import sides
from campaign.encounters.api.calculators import EncounterQuestionSerializer
from campaign.encounters.fixes import ShownFix, fixes_of
from campaign.encounters.plans import Plan


class FixSerializer(sides.AssessmentSerializer):
    """`planned`, `now` and `warnings` are as they would be after the change."""

    message = serializers.CharField()
    change = serializers.JSONField(help_text="A body for PATCH.")
    undo = serializers.JSONField(help_text="A body for PATCH that puts back what `change` changes.")
    write = serializers.CharField(allow_null=True, help_text="A text that only the GM can supply.")


class WarningFixSerializer(FixSerializer):
    warning = serializers.CharField()
    clears = serializers.BooleanField(help_text="False if it only softens the warning, or needs a text.")


class FixesSerializer(serializers.Serializer):
    fixes = WarningFixSerializer(many=True)
    easier = FixSerializer(allow_null=True)
    harder = FixSerializer(allow_null=True)


def _body(change: dict[str, Any]) -> dict[str, Any]:
    inside = {"foes": ("foes", "members"), "party_adjustment": ("party", "adjustment")}
    body = {name: value for name, value in change.items() if name not in inside}
    return body | {side: {key: change[name]} for name, (side, key) in inside.items() if name in change}


def _answer(plan: Plan, result: rules.Assessment, house_rules: rules.HouseRules) -> Response:
    found = fixes_of(plan, result, house_rules)

    def data(fix: ShownFix) -> dict[str, Any]:
        return fix.result.as_dict() | {
            "message": fix.label,
            "change": _body(fix.change),
            "undo": _body({name: getattr(plan, name) for name in fix.change}),
            "write": fix.write,
            "clears": fix.clears,
        }

    fixes = [data(fix) | {"warning": code} for code, offered in found.by_warning.items() for fix in offered]
    steps = {"easier": found.easier and data(found.easier), "harder": found.harder and data(found.harder)}
    return Response(FixesSerializer({"fixes": fixes, **steps}).data)


class Fixes(Calculator):
    serializer_class = EncounterQuestionSerializer
    examples = {
        "post": {"party": {"members": [{"count": 4}]}, "foes": {"members": [{"tier": "deadly", "count": 2}]}}
    }

    @extend_schema(summary="Find fixes", responses=FixesSerializer)
    def post(self, request: Request) -> Response:
        """Ways to mend each of an encounter's warnings, and to make it one band easier or harder."""
        body = self.read()
        plan, house_rules = sides.checked(Plan.of(body)), house_rules_of(body)
        return _answer(plan, rules.assess(plan.for_rules(), house_rules), house_rules)


class FixesForEncounter(GMView):
    @extend_schema(summary="Find fixes for an encounter", responses=FixesSerializer)
    def get(self, request: Request, campaign_id: int, encounter_id: int) -> Response:
        campaign, row = self.member.campaign, access.encounter(self.member, encounter_id)
        return _answer(row.plan(), assessment.assess_in(campaign, row), campaign.house_rules)
