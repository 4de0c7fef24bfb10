"""Items and creatures: the campaign's own, then the site's."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers

from campaign.api.base import Rows
from campaign.api.fields import ListOf, Name, Number, Serializer, Term, Text, Word, YesNo
from campaign.api.rolls import ItemEffectSerializer
from campaign.api.schema import summaries
from campaign.core import words
from campaign.core.policies import Policy
from campaign.core.search import matching
from campaign.creatures import access as creature_access
from campaign.creatures.models import Creature
from campaign.creatures.services import change_creature, create_creature, delete_creature
from campaign.items import access as item_access
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item
from campaign.items.services import change_item, create_item, delete_item
from rules import limits

searchable = extend_schema_view(
    list=extend_schema(parameters=[OpenApiParameter("q", description="Words to find.")])
)


class EntrySerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = Name()
    name_en = serializers.CharField(read_only=True)
    site = serializers.BooleanField(read_only=True, help_text="From the site's catalogue, and so read-only.")
    sample = serializers.BooleanField(read_only=True)


class ItemSerializer(EntrySerializer):
    appearance = Name(required=False)
    description = Text()
    armour = Number(limits.MODIFIER)
    effects = ListOf(ItemEffectSerializer(), MAX_EFFECTS)


@searchable
@summaries(
    list="List the campaign's items, then the site's",
    create="Make an item",
    retrieve="Read an item",
    partial_update="Change one of the campaign's items",
    destroy="Take an item out of the catalogue",
)
class Items(Rows):
    policy = Policy.GM
    serializer_class = ItemSerializer

    def rows(self) -> QuerySet[Item]:
        return matching(item_access.items(self.member), self.searched)

    def context_of(self, row: Item) -> dict[str, Any]:
        return {"effects": row.effects}

    def add(self, fields: dict[str, Any]) -> Item:
        return create_item(self.member, **fields)

    def change(self, row: Item, changes: dict[str, Any]) -> None:
        change_item(self.member, row, changes)

    def remove(self, row: Item) -> None:
        delete_item(self.member, row)


class CreatureSerializer(EntrySerializer):
    tier = Word(words.TIERS, required=True)
    ranged = YesNo()
    tags = ListOf(Term())
    notes = Text()


@searchable
@summaries(
    list="List the campaign's creatures, then the site's",
    create="Make a creature",
    retrieve="Read a creature",
    partial_update="Change one of the campaign's creatures",
    destroy="Delete a creature",
)
class Creatures(Rows):
    policy = Policy.GM
    serializer_class = CreatureSerializer

    def rows(self) -> QuerySet[Creature]:
        return matching(creature_access.creatures(self.member), self.searched)

    def add(self, fields: dict[str, Any]) -> Creature:
        return create_creature(self.member, **fields)

    def change(self, row: Creature, changes: dict[str, Any]) -> None:
        change_creature(self.member, row, changes)

    def remove(self, row: Creature) -> None:
        delete_creature(self.member, row)
