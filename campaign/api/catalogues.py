"""Items and creatures: the campaign's own, then the site's."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api.base import Rows
from campaign.api.fields import ListOf, Name, Number, Serializer, Term, Text, Word, YesNo
from campaign.api.listing import ByWords
from campaign.api.rolls import ItemEffectSerializer
from campaign.api.schema import summaries
from campaign.core import words
from campaign.core.policies import Policy
from campaign.core.search import matching
from campaign.core.text import fold
from campaign.creatures import access as creature_access
from campaign.creatures.models import Creature
from campaign.creatures.services import change_creature, create_creature, delete_creature
from campaign.items import access as item_access
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item
from campaign.items.services import change_item, create_item, delete_item
from rules import limits


class EntryFilters(ByWords):
    site = YesNo(help_text="Only the site's entries, or only the campaign's own.")

    def by_site(self, rows: QuerySet[Any], site: bool) -> QuerySet[Any]:
        return rows.filter(campaign__isnull=site)


class CreatureFilters(EntryFilters):
    tier = Word(words.TIERS)
    ranged = YesNo()
    tag = Term(required=False)

    def by_tag(self, rows: QuerySet[Creature], tag: str) -> QuerySet[Creature]:
        found = matching(rows, tag).values_list("pk", "tags")
        return rows.filter(pk__in=[pk for pk, tags in found if fold(tag) in map(fold, tags)])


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
    filters = EntryFilters

    def rows(self) -> QuerySet[Item]:
        return item_access.items(self.member)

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
    filters = CreatureFilters

    def rows(self) -> QuerySet[Creature]:
        return creature_access.creatures(self.member)

    def add(self, fields: dict[str, Any]) -> Creature:
        return create_creature(self.member, **fields)

    def change(self, row: Creature, changes: dict[str, Any]) -> None:
        change_creature(self.member, row, changes)

    def remove(self, row: Creature) -> None:
        delete_creature(self.member, row)
