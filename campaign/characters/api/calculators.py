"""The calculators of odds and ratings, which need no account."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.api.base import Calculator
from campaign.api.fields import Dice, ListOf, Name, Number, Scores
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.api.house_rules import HouseRulesSerializer, house_rules_of
from campaign.characters.api.rolls import EXAMPLE_CHECK, RatingSerializer, RollSerializer, refused
from campaign.characters.calculator import unsaved_character
from campaign.characters.display import show_rating
from campaign.characters.models import Character
from campaign.game import words
from campaign.items.api import FiltersSerializer
from rules import limits

RATINGS = range(-999_999, 1_000_000)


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
    examples = {"get": {"dice": "3d12", "rating": 23}}
    example_answer = {"dice": "3d12", "difficulty": "medium_hard", "chance": "319/432", "percent": 73.84}

    @extend_schema(summary="Work out the odds", parameters=[OddsQuerySerializer], responses=OddsSerializer)
    def get(self, request: Request) -> Response:
        """The exact chance that the dice total at most the rating."""
        query = OddsQuerySerializer(data=request.query_params.dict())
        query.is_valid(raise_exception=True)
        return Response(OddsSerializer(odds_of(**query.validated_data)).data)


class ModifierSerializer(FiltersSerializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {"source": Name(required=False), **super().get_fields()}


class UnsavedCharacterSerializer(ModelSerializer):
    attributes = Scores(words.ATTRIBUTES, limits.SCORE)
    skills = Scores(words.SKILLS, limits.RANK, open_ended=True)
    modifiers = ListOf(ModifierSerializer(), limits.MAX_MODIFIERS)

    class Meta:
        model = Character
        fields = ["luck_modifier", "exhaustion"]

    def validate_modifiers(self, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        # One with no name is a source of its own.
        return [{**row, "source": row.get("source") or f"#{place}"} for place, row in enumerate(rows, 1)]


class RatingQuestionSerializer(RollSerializer):
    character = UnsavedCharacterSerializer()
    house_rules = HouseRulesSerializer(required=False)


def _line(kind: str, source: str, label: str, value: int, *, decisive: bool = False) -> dict[str, Any]:
    facts = {"source": source, "value": value, "applied": True, "decisive": decisive}
    return facts | {"kind": kind, "beaten_by": None, "label": label}


class Rating(Calculator):
    serializer_class = RatingQuestionSerializer
    examples = {
        "post": {
            "character": {
                "attributes": {"dexterity": 17},
                "skills": {"athletics": 3},
                "modifiers": [{"source": "Acid ring", "value": 2, "rolls": ["save"], "tags": ["acid"]}],
            },
            "check": EXAMPLE_CHECK,
            "dice": "3d12",
            "total": 21,
        }
    }
    example_answer = {
        "rating": 25,
        "chance": "721/864",
        "percent": 83.45,
        "success": True,
        "lines": [
            _line("base", "dexterity", "Dexterity", 17),
            _line("skill", "athletics", "Athletics, rank 3", 6, decisive=True),
            _line("bonus", "Acid ring", "Acid ring", 2),
        ],
        "warnings": [],
    }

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
