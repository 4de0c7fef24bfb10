"""Rating a creature, and the GM's rolls for it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures.access import readable_creatures
from campaign.api.base import GMView, ServiceViewSet, Writes
from campaign.api.fields import Dice, Id, YesNo
from campaign.api.schema import summaries
from campaign.characters.api.rolls import LineSerializer, RatingSerializer, SheetRollSerializer
from campaign.table import access, timeline
from campaign.table.api.throws import PrivacyFilters, PrivacySerializer
from campaign.table.creature_ratings import RatedCreature, rated
from campaign.table.models import CreatureRoll
from campaign.table.services import creature_rolls, throws

_EXAMPLE = {"check": {"kind": "attribute_check", "attributes": ["wisdom"]}, "dice": "2d10"}


class CreatureCheckSerializer(SheetRollSerializer):
    combatant = Id(
        allow_null=True, help_text="One of its heads in the running fight, whose conditions count."
    )


class NewCreatureRollSerializer(CreatureCheckSerializer):
    dice = Dice()
    private = YesNo(help_text="True unless given: only the GMs see it.")


class CreatureRollSerializer(serializers.Serializer):
    """A player gets only those that were shown, with no lines and no head's number."""

    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    creature_name = serializers.CharField()
    name = serializers.CharField()
    dice = serializers.CharField()
    faces = serializers.ListField(child=serializers.IntegerField(), help_text="Empty for real dice.")
    total = serializers.IntegerField()
    rating = serializers.IntegerField()
    success = serializers.BooleanField()
    lines = LineSerializer(many=True)
    private = serializers.BooleanField()


class _OfCreature(GMView):
    def asked(self, creature_id: int) -> tuple[RatedCreature, dict[str, Any]]:
        creature = get_object_or_404(readable_creatures(self.member), pk=creature_id)
        alone = RatedCreature(self.member.campaign, creature)
        body = self.read(skills=alone.skill_terms, tags=alone.tag_terms)
        return rated(self.member, creature, body.pop("combatant", None)), body


class CreatureRating(_OfCreature):
    serializer_class = CreatureCheckSerializer
    only_reads = True
    examples = {"post": _EXAMPLE}

    @extend_schema(summary="Rate a creature's roll", responses=RatingSerializer)
    def post(self, request: Request, campaign_id: int, creature_id: int) -> Response:
        roller, body = self.asked(creature_id)
        return Response(RatingSerializer(roller.rate(**body)).data)


class RollForCreature(_OfCreature):
    serializer_class = NewCreatureRollSerializer
    examples = {"post": _EXAMPLE}

    @extend_schema(summary="Roll for a creature", responses={201: CreatureRollSerializer})
    def post(self, request: Request, campaign_id: int, creature_id: int) -> Response:
        roller, body = self.asked(creature_id)
        made = creature_rolls.roll(self.member, roller, **body)
        return Response(CreatureRollSerializer(timeline.creature_roll(self.member, made)).data, 201)


@extend_schema_view(partial_update=extend_schema(request=PrivacySerializer))
@summaries(
    list="List the creatures' rolls, newest first",
    retrieve="Read a creature's roll",
    partial_update="Show a creature's roll to the players, or hide it",
)
class CreatureRolls(ServiceViewSet):
    serializer_class = CreatureRollSerializer
    filters = PrivacyFilters
    writes = Writes(change=throws.change_privacy)
    examples = {"partial_update": {"private": False}}

    def rows(self) -> QuerySet[CreatureRoll]:
        return access.creature_rolls(self.member)

    def read(self, serializer: Any = None, **context: Any) -> dict[str, Any]:
        return super().read(PrivacySerializer, **context)

    def shown(self, rows: Sequence[CreatureRoll]) -> list[timeline.KnownCreatureRoll]:
        return [timeline.creature_roll(self.member, row) for row in rows]
