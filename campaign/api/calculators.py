"""The calculators, which need no account."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.api import sides
from campaign.api.base import Calculator
from campaign.api.fields import Dice, ListOf, Name, Number, Scores, Serializer, Word, YesNo
from campaign.api.rolls import FiltersSerializer, RatingSerializer, RollSerializer, refused
from campaign.characters.display import show_rating
from campaign.characters.unsaved import unsaved_character
from campaign.core import words
from campaign.core.refusals import explained
from campaign.encounters.display import ShownAssessment
from rules import limits

RATINGS = range(-999_999, 1_000_000)


class HouseRulesSerializer(Serializer):
    bonus_cap = YesNo()
    crude_on_saves = YesNo()
    average_rounding = Word(words.ROUNDINGS)
    luck_applies = Word(words.LUCK_APPLIES)
    exactly_75 = Word(words.EXACTLY_75)
    exhaustion_penalties = ListOf(Number(limits.EXHAUSTION_PENALTY), help_text="Light, medium and severe.")
    hold_verdicts = YesNo()

    def validate_exhaustion_penalties(self, penalties: list[int]) -> list[int]:
        with explained():
            rules.HouseRules(exhaustion_penalties=penalties)
        return penalties


def house_rules_of(body: dict[str, Any]) -> rules.HouseRules:
    return rules.HouseRules(**body.get("house_rules", {}))


class OddsQuerySerializer(serializers.Serializer):
    dice = Dice()
    rating = Number(RATINGS, required=True)


class OddsSerializer(serializers.Serializer):
    dice = serializers.CharField()
    difficulty = serializers.CharField(allow_null=True)
    chance = serializers.CharField()
    percent = serializers.FloatField()


def odds_of(dice: rules.Dice, rating: int) -> dict[str, Any]:
    chance = dice.chance(rating)
    return {
        "dice": dice,
        "difficulty": dice.difficulty,
        "chance": chance,
        "percent": rules.chance_percent(chance),
    }


class Odds(Calculator):
    @extend_schema(summary="Work out the odds", parameters=[OddsQuerySerializer], responses=OddsSerializer)
    def get(self, request: Request) -> Response:
        """The exact chance that the dice total at most the rating."""
        query = OddsQuerySerializer(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        return Response(OddsSerializer(odds_of(**query.validated_data)).data)


class ModifierSerializer(FiltersSerializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {"source": Name(required=False), **super().get_fields()}


class UnsavedCharacterSerializer(Serializer):
    attributes = Scores(words.ATTRIBUTES, limits.SCORE)
    skills = Scores(words.SKILLS, limits.RANK, open_ended=True)
    luck_modifier = Number(limits.MODIFIER)
    exhaustion = Word(words.EXHAUSTION)
    modifiers = ListOf(ModifierSerializer(), limits.MAX_MODIFIERS)

    def validate_modifiers(self, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        # One with no name is a source of its own.
        return [{**row, "source": row.get("source") or f"#{place}"} for place, row in enumerate(rows, 1)]


class RatingQuestionSerializer(RollSerializer):
    character = UnsavedCharacterSerializer()
    house_rules = HouseRulesSerializer(required=False)


class Rating(Calculator):
    serializer_class = RatingQuestionSerializer

    @extend_schema(summary="Rate a roll", responses=RatingSerializer)
    def post(self, request: Request) -> Response:
        """A success rating, line by line."""
        body = self.read()
        character, check = unsaved_character(body["check"], **{"attributes": {}, **body["character"]})
        try:
            rating = rules.rate(character, check, body.get("dice"), body.get("total"), house_rules_of(body))
        except rules.RuleError as error:
            raise refused(error) from error
        return Response(
            RatingSerializer(show_rating(character, check, body.get("dice"), rating, warn=True)).data
        )


class EncounterQuestionSerializer(sides.PlanSerializer):
    house_rules = HouseRulesSerializer(required=False)


class Encounter(Calculator):
    serializer_class = EncounterQuestionSerializer

    @extend_schema(summary="Assess an encounter", responses=sides.AssessmentSerializer)
    def post(self, request: Request) -> Response:
        """How hard an encounter is, planned and now, with its warnings."""
        body = self.read()
        result = rules.assess(sides.checked(sides.flat(body)), house_rules_of(body))
        return Response(sides.AssessmentSerializer(ShownAssessment(result).as_dict()).data)
