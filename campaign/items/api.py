from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers

import rules
from campaign.api.fields import ListOf, Name, YesNo
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.catalogues.api import (
    CopyEntry,
    EntryFieldSerializer,
    EntryFilters,
    EntrySerializer,
    EntryViewSet,
)
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.game.free_rows import MAX_FREE_ROWS
from campaign.items.effects import MAX_EFFECTS
from campaign.items.filters import doing
from campaign.items.models import Item, ItemEffect


def known_names(field: str, names: list[str], terms: Terms) -> list[str]:
    """In a campaign, a misspelt skill or tag would silently match nothing."""
    try:
        return list(dict.fromkeys(terms.read(name) for name in names))
    except ValidationError as error:
        raise serializers.ValidationError({field: error.messages}) from error


class FiltersSerializer(ModelSerializer):
    class Meta:
        model = ItemEffect
        exclude = ["id", "item", "hidden"]


class EffectSerializer(FiltersSerializer):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        campaign = self.context["member"].campaign
        skills, tags = campaign.skill_terms(), campaign.tag_terms()
        # A name that the campaign has since dropped stays valid on a row that has it.
        for effect in self.context.get("effects", ()):
            skills, tags = (
                Terms(words.SKILLS, [*skills, *effect.skills]),
                Terms(words.TAGS, [*tags, *effect.tags]),
            )
        return attrs | {
            "rolls": [str(kind) for kind in rules.RollKind if kind in attrs.get("rolls", ())],
            "attributes": [str(name) for name in rules.Attribute if name in attrs.get("attributes", ())],
            "skills": known_names("skills", attrs.get("skills", []), skills),
            "tags": known_names("tags", attrs.get("tags", []), tags),
        }


class ItemEffectSerializer(EffectSerializer):
    class Meta(EffectSerializer.Meta):
        exclude = ["id", "item"]


class ItemFieldSerializer(EntryFieldSerializer):
    for_players = YesNo(help_text="Its player sees it once the item is identified. Left out when false.")


class ItemSerializer(EntrySerializer):
    free_fields = ListOf(ItemFieldSerializer(), MAX_FREE_ROWS)
    effects = ListOf(ItemEffectSerializer(), MAX_EFFECTS)

    class Meta(EntrySerializer.Meta):
        model = Item
        exclude = [*EntrySerializer.Meta.exclude, "appearance_en", "description_en"]


class ItemFilters(EntryFilters):
    does = Name(
        required=False,
        help_text="`use`, `curse`, `armour`, `all` or `nothing`; or as in `rolls:save`, `attributes:luck`, "
        "`skills:athletics` and `tags:fire`.",
    )

    def by_does(self, rows: QuerySet[Item], what: str) -> QuerySet[Item]:
        return doing(rows, what)


@summaries(
    list="List the campaign's items, then the site's",
    create="Make an item",
    retrieve="Read an item",
    partial_update="Change one of the campaign's items",
    destroy="Take an item out of the catalogue",
)
class Items(EntryViewSet):
    model = Item
    serializer_class = ItemSerializer
    filters = ItemFilters
    examples = {
        "list": {"q": "ring", "page_size": 20},
        "create": {
            "name": "Acid ring",
            "appearance": "A green ring",
            "effects": [{"value": 2, "rolls": ["save"], "tags": ["acid"]}],
        },
        "partial_update": {
            "effects": [{"value": 2, "rolls": ["save"], "tags": ["acid"]}, {"value": -1, "hidden": True}]
        },
    }

    def context_of(self, row: Item) -> dict[str, Any]:
        return {"effects": row.effects}


@summaries(post="Make the campaign's own copy of an item")
class CopyItem(CopyEntry):
    model = Item


urlpatterns = [in_campaign(*rows("items", Items), path("items/<int:item_id>/copy/", CopyItem.as_view()))]
