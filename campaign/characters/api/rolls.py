"""The shapes of checks and ratings."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

import rules
from campaign.api.fields import Dice, ListOf, Number, Related, Serializer, Term, Text, Word, YesNo
from campaign.characters import check_names
from campaign.characters.access import saved_conditions
from campaign.characters.display import ShownRating
from campaign.characters.ready_made import ready_made
from campaign.game import words
from campaign.game.dice import TOTALS
from campaign.game.errors import explain
from campaign.items.api import known_names

EXAMPLE_CHECK = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics", "tags": ["acid"]}


def refused(error: rules.RuleError) -> serializers.ValidationError:
    """A refusal by `rate`, under the key of the request that caused it."""
    problem = {error.field: [explain(error)]}
    return serializers.ValidationError(problem if error.field == "total" else {"check": problem})


class WithConsequence(Serializer):
    on_failure = Text(allow_null=True, help_text="What a failure brings, in Markdown. Null for a player.")
    condition = Related(
        saved_conditions,
        allow_null=True,
        help_text="A saved condition, for those who fail. Null for a player.",
    )

    def validate_on_failure(self, text: str | None) -> str:
        return text or ""


class CheckSerializer(Serializer):
    kind = Word(words.ROLL_KINDS, required=True)
    attributes = ListOf(Word(words.ATTRIBUTES), required=True, help_text="One, or two to average.")
    skill = Term(required=False, allow_null=True)
    tags = ListOf(Term())
    situational = Number(rules.limits.MODIFIER)
    luck = YesNo(allow_null=True, help_text="Overrules the house rules for this roll.")
    crude = YesNo(allow_null=True, help_text="Overrules the house rules for this roll.")

    def validate(self, attrs: dict[str, Any]) -> rules.Check:
        skills, tags = self.context.get("skills"), self.context.get("tags")
        if skills and attrs.get("skill") and attrs["kind"] is not rules.RollKind.ATTRIBUTE_CHECK:
            [attrs["skill"]] = known_names("skill", [attrs["skill"]], skills)
        if tags:
            attrs["tags"] = known_names("tags", attrs.get("tags", []), tags)
        try:
            return rules.Check(**attrs)
        except rules.RuleError as error:
            raise serializers.ValidationError({error.field: [explain(error)]}) from error


class RollSerializer(Serializer):
    check = CheckSerializer()
    dice = Dice(required=False, allow_null=True)
    total = Number(TOTALS, allow_null=True)


class SheetRollSerializer(RollSerializer):
    check = CheckSerializer(required=False)
    ready_made = Word(check_names.READY_MADE, help_text="In place of `check`: as the campaign rolls it.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "ready_made" not in attrs and "check" not in attrs:
            raise serializers.ValidationError({"check": [_("This is needed.")]}, "required")
        if key := attrs.pop("ready_made", None):
            if "check" in attrs:
                raise serializers.ValidationError(
                    {"ready_made": [_("Give a check or a ready-made one, not both.")]}
                )
            attrs["check"] = ready_made(self.context["member"].campaign)[key]
        return attrs


class WarningSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    severity = serializers.CharField(source="warning.severity")
    from_book = serializers.BooleanField(source="warning.from_book")
    acknowledged = serializers.BooleanField()


class LineSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        # `source` and `label` are also the names of a field's own attributes.
        return {
            "source": serializers.CharField(source="line.source"),
            "value": serializers.IntegerField(source="line.value"),
            "applied": serializers.BooleanField(source="line.applied"),
            "decisive": serializers.BooleanField(source="line.decisive"),
            "kind": serializers.CharField(source="line.kind"),
            "beaten_by": serializers.CharField(source="line.beaten_by.source", allow_null=True),
            "label": serializers.CharField(),
        }


class RatingSerializer(serializers.Serializer):
    rating = serializers.IntegerField(source="rating.value")
    chance = serializers.CharField(source="rating.chance", allow_null=True)
    percent = serializers.SerializerMethodField()
    success = serializers.BooleanField(source="rating.success", allow_null=True)
    lines = LineSerializer(many=True)
    warnings = WarningSerializer(many=True)

    def get_percent(self, shown: ShownRating) -> float | None:
        chance = shown.rating.chance
        return None if chance is None else float(rules.chance_percent(chance))
