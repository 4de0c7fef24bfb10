"""The shapes of an encounter's plan and of its result."""

from typing import Any

from rest_framework import serializers

from campaign.api.fields import ListOf, Power
from campaign.api.serializers import ModelSerializer
from campaign.characters.api.rolls import WarningSerializer
from campaign.encounters.models import OUTSIDE_CONDITIONS, SIDES, Encounter, Foe
from campaign.encounters.plans import Plan
from campaign.game.errors import explain
from rules import RuleError, limits


class PartyMemberSerializer(ModelSerializer):
    class Meta:
        model = Foe
        fields = ["name", "count", "ranged", "exhaustion", "present"]


class FoeSerializer(PartyMemberSerializer):
    class Meta(PartyMemberSerializer.Meta):
        fields = ["tier", *PartyMemberSerializer.Meta.fields]


class ConditionsSerializer(ModelSerializer):
    side = "foes"

    class Meta:
        model = Encounter
        fields = OUTSIDE_CONDITIONS

    def get_extra_kwargs(self) -> dict[str, Any]:
        return {name: {"source": f"{self.side}_{name}"} for name in OUTSIDE_CONDITIONS}


class PartyConditionsSerializer(ConditionsSerializer):
    side = "party"


class PartySerializer(PartyConditionsSerializer):
    members = ListOf(PartyMemberSerializer(), limits.MAX_ROWS, source="party_members", allow_null=True)


class FoesSerializer(ConditionsSerializer):
    members = ListOf(FoeSerializer(), limits.MAX_ROWS, source="foes")


class PlanSerializer(ModelSerializer):
    party = PartySerializer(source="*", required=False)
    foes: ConditionsSerializer = FoesSerializer(source="*", required=False)

    class Meta:
        model = Encounter
        fields = ["purpose", "role", "hint", "way_out"]


def checked(plan: Plan) -> Plan:
    try:
        plan.for_rules()
    except RuleError as error:
        raise serializers.ValidationError(
            {side: {error.field: [explain(error)]} for side in SIDES}
        ) from error
    return plan


class BalanceSerializer(serializers.Serializer):
    party_power = Power(source="party.total")
    foe_power = Power(source="foes.total")
    ratio = serializers.CharField(allow_null=True)
    percent = serializers.FloatField(allow_null=True)
    band = serializers.CharField(allow_null=True)
    on_border = serializers.BooleanField()
    points_left = serializers.IntegerField(allow_null=True)


class AssessmentSerializer(serializers.Serializer):
    planned = BalanceSerializer(read_only=True)
    now = BalanceSerializer(read_only=True)
    warnings = WarningSerializer(many=True, read_only=True)
