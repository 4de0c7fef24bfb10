"""A character's conditions, as the caller knows them, and the campaign's saved conditions."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.api.base import GMViewSet, ServiceViewSet, Writes
from campaign.api.fields import ListOf
from campaign.api.filters import ByWords
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.characters import access, services, sheets
from campaign.characters.models import Condition
from campaign.items.api import EffectSerializer
from campaign.items.effects import MAX_EFFECTS


class ConditionSerializer(ModelSerializer):
    effects = ListOf(
        EffectSerializer(), MAX_EFFECTS, help_text="Left out, the book's conditions bring their own."
    )

    class Meta:
        model = Condition
        fields = ["id", "name", "hidden", "rounds", "until_encounter_ends"]
        help_texts = {"rounds": "How many are left, if it is counted in rounds."}


@summaries(
    list="List a character's conditions",
    create="Add a condition",
    retrieve="Read a condition",
    partial_update="Change a condition",
    destroy="Clear a condition",
)
class Conditions(ServiceViewSet):
    serializer_class = ConditionSerializer
    writes = Writes(change=services.change_condition, remove=services.clear_condition)
    examples = {
        "create": {"name": "Hex", "hidden": True, "effects": [{"value": -2}], "rounds": 3},
        "partial_update": {"hidden": False},
    }

    def rows(self) -> QuerySet[Condition]:
        return access.conditions(self.member, self.kwargs["character_id"])

    def shown(self, rows: Sequence[Condition]) -> list[sheets.KnownCondition]:
        return [sheets.known_condition(row) for row in rows]

    def context_of(self, row: Condition) -> dict[str, Any]:
        return {"effects": row.effect_list()}

    def add(self, fields: dict[str, Any]) -> Condition:
        character = access.character(self.member, self.kwargs["character_id"])
        return services.add_condition(self.member, character, **fields)


@summaries(
    list="List the campaign's saved conditions",
    create="Save a condition",
    retrieve="Read a saved condition",
    partial_update="Change a saved condition",
    destroy="Delete a saved condition",
)
class SavedConditions(GMViewSet, Conditions):
    filters = ByWords
    examples = {
        "create": {"name": "Acid burn", "effects": [{"value": -2}], "rounds": 3},
        "partial_update": {"rounds": 2},
    }

    def rows(self) -> QuerySet[Any]:
        return access.saved_conditions(self.member)

    def add(self, fields: dict[str, Any]) -> Any:
        return services.save_condition(self.member, **fields)
