"""The shapes of an encounter's plan and of its result."""

from typing import Any

from rest_framework import serializers

from campaign.api.fields import ListOf, Name, Number, Power, Serializer, Terrain, Text, Word, YesNo
from campaign.characters.api.rolls import WarningSerializer
from campaign.encounters.assessment import encounter_of
from campaign.encounters.models import OUTSIDE_CONDITIONS, SIDES
from campaign.game import words
from campaign.game.errors import explain
from rules import Encounter, RuleError, limits

_MEMBERS = {"party": "party_members", "foes": "foes"}


class PartyMemberSerializer(Serializer):
    name = Name(required=False)
    count = Number(limits.HEADS)
    ranged = YesNo()
    exhaustion = Word(words.EXHAUSTION)
    present = YesNo()


class FoeSerializer(PartyMemberSerializer):
    tier = Word(words.TIERS, required=True)


class ConditionsSerializer(Serializer):
    free_ranged_rounds = Number(limits.FREE_ROUNDS)
    penalty = Number(limits.SIDE_PENALTY)
    terrain_percent = Terrain()
    adjustment = Number(limits.ADJUSTMENT)
    adjustment_reason = Name(required=False)


class PartySerializer(ConditionsSerializer):
    members = ListOf(PartyMemberSerializer(), limits.MAX_ROWS, allow_null=True)


class FoesSerializer(ConditionsSerializer):
    members = ListOf(FoeSerializer(), limits.MAX_ROWS)


class PlanSerializer(Serializer):
    party = PartySerializer(required=False)
    foes: ConditionsSerializer = FoesSerializer(required=False)
    purpose = Word(words.PURPOSES)
    role = Word(words.ROLES)
    hint = Text()
    way_out = Text()


def flat(body: dict[str, Any]) -> dict[str, Any]:
    """The API nests each side's keys; the plan that services take has them side by side."""
    plan = {name: value for name, value in body.items() if name not in SIDES}
    for side in SIDES:
        for name, value in body.get(side, {}).items():
            plan[_MEMBERS[side] if name == "members" else f"{side}_{name}"] = value
    return plan


def nested(plan: dict[str, Any]) -> dict[str, Any]:
    """The reverse of `flat`, for a whole plan or part of one."""
    body = dict(plan)
    for side in SIDES:
        keys = {"members": _MEMBERS[side]} | {name: f"{side}_{name}" for name in OUTSIDE_CONDITIONS}
        if own := {name: body.pop(key) for name, key in keys.items() if key in plan}:
            body[side] = own
    return body


def checked(plan: dict[str, Any]) -> Encounter:
    try:
        return encounter_of(plan)
    except RuleError as error:
        raise serializers.ValidationError(
            {side: {error.field: [explain(error)]} for side in SIDES}
        ) from error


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
