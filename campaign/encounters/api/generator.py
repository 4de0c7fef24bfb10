"""The generator, for anyone and for a saved encounter."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import Calculator, GMView
from campaign.api.fields import ListOf, Number, Serializer, Term, Word, YesNo
from campaign.campaigns.api.house_rules import HouseRulesSerializer, house_rules_of
from campaign.creatures.access import creatures
from campaign.encounters import access, assessment, generating
from campaign.encounters.api import sides
from campaign.encounters.api.encounters import PlannedFoeSerializer
from campaign.encounters.plans import Plan
from campaign.game import words
from rules import limits


class BriefSerializer(Serializer):
    band = Word(words.BANDS, required=True)
    shape = Word(words.SHAPES, allow_null=True)
    tiers = ListOf(Word(words.TIERS), help_text="Those allowed; all by default.")
    ranged = YesNo(allow_null=True, help_text="Only foes with ranged ability, or only those without.")
    pinned = ListOf(sides.FoeSerializer(), limits.MAX_ROWS, help_text="Foes that every mix keeps.")
    max_foes = Number(limits.GENERATED_FOES, help_text="Heads, pinned ones included; 20 by default.")
    seed = Number(limits.SEED)


class MixSerializer(serializers.Serializer):
    members = serializers.SerializerMethodField()
    planned = sides.BalanceSerializer(source="suggestion.planned")
    now = sides.BalanceSerializer(source="suggestion.now")

    @extend_schema_field(PlannedFoeSerializer(many=True))
    def get_members(self, mix: generating.Mix) -> list[Any]:
        return [{"count": 1, **row} for row in mix.foes]


class NearestSerializer(serializers.Serializer):
    message = serializers.CharField(source="label")
    change = serializers.JSONField(help_text="Keys to send over those of this request.")


class MixesSerializer(serializers.Serializer):
    suggestions = MixSerializer(many=True)
    reason = serializers.CharField(allow_null=True, help_text="Why there are no suggestions.")
    reason_code = serializers.CharField(allow_null=True)
    nearest = NearestSerializer(many=True)


class GenerateQuestionSerializer(BriefSerializer):
    party = sides.PartySerializer(source="*", required=False)
    foes = sides.ConditionsSerializer(source="*", required=False)
    house_rules = HouseRulesSerializer(required=False)


class Generate(Calculator):
    serializer_class = GenerateQuestionSerializer
    examples = {"post": {"party": {"members": [{"count": 4}]}, "band": "hard", "tiers": ["routine"]}}

    @extend_schema(summary="Generate foes", responses=MixesSerializer)
    def post(self, request: Request) -> Response:
        """Up to five mixes in the band, against the party as planned. None only when none exists."""
        body = self.read()
        plan = sides.checked(Plan.of(body))
        asked = {name: body[name] for name in BriefSerializer().get_fields() if name in body}
        return Response(MixesSerializer(generating.suggest(plan, (), house_rules_of(body), **asked)).data)


class EncounterBriefSerializer(BriefSerializer):
    bestiary = YesNo(help_text="Draws creatures in place of bare tiers. True by default with a `tag`.")
    tag = Term(required=False, allow_null=True)


class GenerateForEncounter(GMView):
    serializer_class = EncounterBriefSerializer
    only_reads = True
    examples = {"post": {"band": "hard", "bestiary": True}}

    @extend_schema(summary="Generate foes for an encounter", responses=MixesSerializer)
    def post(self, request: Request, campaign_id: int, encounter_id: int) -> Response:
        """Under its conditions, keeping its pinned foes unless `pinned` is sent. It saves nothing."""
        campaign, plan = self.member.campaign, access.encounter(self.member, encounter_id).plan()
        asked, party = self.read(), assessment.party_of(campaign)
        bestiary = creatures(self.member) if asked.pop("bestiary", asked.get("tag")) else None
        mixes = generating.suggest(plan, party, campaign.house_rules, bestiary=bestiary, **asked)
        return Response(MixesSerializer(mixes).data)
