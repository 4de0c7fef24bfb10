"""Prepared checks, with the party's odds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, Value
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.adventures import access, services
from campaign.adventures.forms import PERCENTS
from campaign.adventures.models import PreparedCheck
from campaign.adventures.odds import party_odds
from campaign.adventures.services.creature_checks import take_offered
from campaign.api.base import GMView, GMViewSet, Writes
from campaign.api.fields import Dice, Id, Name, Number, Related, Serializer
from campaign.api.filters import INNER_ROW_BYTES, ByWords
from campaign.api.schema import summaries
from campaign.characters import sheets
from campaign.characters.access import characters
from campaign.characters.api.calculators import OddsSerializer, odds_of
from campaign.characters.api.rolls import EXAMPLE_CHECK, CheckSerializer, WarningSerializer, WithConsequence
from campaign.characters.display import ShownRating
from campaign.characters.stored_checks import terms_for


class CharacterOddsSerializer(serializers.Serializer):
    character = serializers.IntegerField()
    present = serializers.BooleanField()
    rating = serializers.IntegerField()
    chance = serializers.CharField()
    ladder = OddsSerializer(many=True)

    def to_representation(self, row: tuple[sheets.Sheet, ShownRating]) -> dict[str, Any]:
        """Not field by field, since a page holds thousands."""
        sheet, rating = row[0], row[1].rating
        return {
            "character": sheet.id,
            "present": sheet.present,
            "rating": rating.value,
            "chance": str(rating.chance),
            "ladder": _ladder(rating.value),
        }


@lru_cache(maxsize=256)
def _ladder(rating: int) -> list[Any]:
    return list(OddsSerializer([odds_of(dice, rating) for dice in rules.LADDER], many=True).data)


class PreparedCheckSerializer(WithConsequence):
    id = serializers.IntegerField(read_only=True)
    name = Name(required=False)
    scene = Related(access.scenes, allow_null=True, help_text="Null keeps it at hand for the whole campaign.")
    creature = Related(
        access.readable_creatures,
        allow_null=True,
        help_text="In place of a scene: it is on that creature's card.",
    )
    check = CheckSerializer()
    dice = Dice()
    characters = CharacterOddsSerializer(many=True, read_only=True)
    all_succeed = serializers.CharField(read_only=True, allow_null=True, help_text="Of those present.")
    any_succeeds = serializers.CharField(read_only=True, allow_null=True)
    warnings = WarningSerializer(many=True, read_only=True)


class CheckFilters(ByWords):
    scene = Id()
    creature = Id()


@summaries(
    list="List the prepared checks, each with the party's odds",
    create="Prepare a check",
    retrieve="Read a prepared check",
    partial_update="Change a prepared check",
    destroy="Delete a prepared check",
)
class PreparedChecks(GMViewSet):
    serializer_class = PreparedCheckSerializer
    writes = Writes(add=services.create_check, change=services.change_check, remove=services.delete)
    filters = CheckFilters
    examples = {
        "create": {"name": "Dodge the spit", "scene": 1, "check": EXAMPLE_CHECK, "dice": "3d12"},
        "partial_update": {"dice": "2d12"},
    }

    def rows(self) -> QuerySet[PreparedCheck]:
        return access.checks(self.member)

    def read(self, serializer: Any = None, **context: Any) -> dict[str, Any]:
        skills, tags = terms_for(self.member.campaign, context.get("row"))
        return super().read(serializer, skills=skills, tags=tags, **context)

    def row_bytes(self) -> Any:
        return Value(characters(self.member).filter(retired=False).count() * INNER_ROW_BYTES)

    def shown(self, rows: Sequence[PreparedCheck]) -> list[dict[str, Any]]:
        party = sheets.party_sheets(self.member)
        return [self._with_odds(row, party) for row in rows]

    def _with_odds(self, row: PreparedCheck, party: list[sheets.Sheet]) -> dict[str, Any]:
        odds = party_odds(party, row.roll_check, row.dice)
        return {
            **{
                "id": row.pk,
                "name": row.name,
                "scene": row.scene_id,
                "creature": row.creature_id,
                "check": row.roll_check,
                "dice": row.dice,
            },
            **{name: getattr(odds, name) for name in ("all_succeed", "any_succeeds", "warnings")},
            "on_failure": row.on_failure,
            "condition": row.condition_id,
            "characters": odds.rows,
        }


@summaries(post="Copy the checks that a site's creature offers, unless it has some in the campaign")
class TakeChecks(GMView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: int, creature_id: int) -> Response:
        take_offered(self.member, [get_object_or_404(access.readable_creatures(self.member), pk=creature_id)])
        return Response(status=204)


class AimSerializer(Serializer):
    character = Related(characters, required=True)
    percent = Number(PERCENTS, required=True)


@summaries(post="The dice that give one character about this chance")
class DiceFor(GMView):
    serializer_class = AimSerializer
    only_reads = True
    examples = {"post": {"character": 1, "percent": 60}}

    @extend_schema(responses=OddsSerializer)
    def post(self, request: Request, campaign_id: int, check_id: int) -> Response:
        row, aim = get_object_or_404(access.checks(self.member), pk=check_id), self.read()
        rating = sheets.sheet(self.member, aim["character"].pk).rate(row.roll_check).value
        return Response(OddsSerializer(odds_of(rules.dice_for(rating, aim["percent"]), rating)).data)
