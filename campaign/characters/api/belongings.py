"""A character's inventory and conditions, as the caller knows them, and the campaign's saved conditions."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Case, QuerySet, When
from rest_framework import serializers

from campaign.api.base import GMViewSet, ServiceViewSet, Writes
from campaign.api.fields import Id, ListOf, Serializer, YesNo
from campaign.api.filters import ByWords, Filters, octets
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.campaigns.shortcuts import read_row
from campaign.characters import access, services, sheets
from campaign.characters.models import Condition, Possession
from campaign.items.access import items
from campaign.items.api import EffectSerializer, ItemEffectSerializer
from campaign.items.effects import MAX_EFFECTS


class PossessionSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    item = Id(required=True, allow_null=True, help_text="Null for a player.")
    equipped = YesNo()
    identified = YesNo()
    revealed = YesNo(allow_null=True, help_text="Whether its hidden effects are known. Null for a player.")
    name = serializers.CharField(read_only=True)
    appearance = serializers.CharField(read_only=True)
    description = serializers.CharField(read_only=True)
    description_cut = serializers.BooleanField(
        read_only=True, help_text="Only inside a sheet. The character's `inventory/` has the whole text."
    )
    armour = serializers.IntegerField(read_only=True)
    effects = ItemEffectSerializer(many=True, read_only=True)

    def validate_item(self, item_id: int | None) -> Any:
        member, held = self.context["member"], self.context.get("row")
        if held and item_id is None:
            return None
        require_gm(member)
        if item_id is None:
            self.fields["item"].fail("null")
        return held.item if held and held.item_id == item_id else read_row(item_id, items(member))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in attrs.items() if value is not None}


def description_bytes(member: Member) -> Any:
    """Of a possession. A page's length must not tell a player of a text that they cannot read."""
    size = octets("item__description", "item__description_en")
    return size if member.is_gm else Case(When(identified=True, then=size), default=0)


class InventoryFilters(Filters):
    equipped = YesNo()
    identified = YesNo()


@summaries(
    list="List a character's items",
    create="Give an item",
    retrieve="Read a held item",
    partial_update="Wear, take off, identify or reveal an item",
    destroy="Take an item away",
)
class Inventory(ServiceViewSet):
    filters = InventoryFilters
    writes = Writes(change=services.change_possession, remove=services.take)
    serializer_class = PossessionSerializer
    examples = {"create": {"item": 1, "identified": False}, "partial_update": {"identified": True}}

    def rows(self) -> QuerySet[Possession]:
        return access.inventory(self.member, self.kwargs["character_id"])

    def row_bytes(self) -> Any:
        return description_bytes(self.member)

    def shown(self, rows: Sequence[Possession]) -> list[sheets.KnownItem]:
        return [sheets.known_item(row, secrets=self.member.is_gm) for row in rows]

    def add(self, fields: dict[str, Any]) -> Possession:
        return services.give(
            self.member, access.character(self.member, self.kwargs["character_id"]), **fields
        )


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
