"""A scene's treasure, plain gear included, and giving it."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures import access, services
from campaign.adventures.models import Scene, Treasure
from campaign.adventures.services import treasure
from campaign.api.base import GMView, GMViewSet, Writes
from campaign.api.fields import Id
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.shortcuts import read_row
from campaign.characters import gear
from campaign.characters.api.gear import HandOverSerializer
from campaign.items.access import items


class GivenShareSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The character's, or empty for the stash.")
    quantity = serializers.IntegerField()


class TreasureSerializer(ModelSerializer):
    item = Id(allow_null=True, help_text="Null for plain gear, which has a `name`.")
    left = serializers.IntegerField(read_only=True, help_text="Not yet given.")
    shares = GivenShareSerializer(many=True, read_only=True)

    class Meta:
        model = Treasure
        fields = ["id", "name", "quantity", "identified"]

    def validate_item(self, item_id: int | None) -> Any:
        row = self.context.get("row")
        return (
            row.item
            if row and row.item_id == item_id
            else item_id and read_row(item_id, items(self.context["member"]))
        )

    def to_representation(self, row: Treasure) -> dict[str, Any]:
        return super().to_representation(vars(row) | {"item": row.item_id, "left": row.left})


def _scene(view: GMView | GMViewSet) -> Scene:
    scenes = access.scenes(view.member).filter(adventure=view.kwargs["adventure_id"])
    return get_object_or_404(scenes, pk=view.kwargs["scene_id"])


@summaries(
    list="List a scene's treasure",
    create="Add treasure",
    retrieve="Read a piece of treasure",
    partial_update="Change a piece of treasure",
    destroy="Remove a piece of treasure",
)
class SceneTreasure(GMViewSet):
    serializer_class = TreasureSerializer
    writes = Writes(change=treasure.change, remove=services.delete)
    examples = {"create": {"name": "Gold", "quantity": 120}, "partial_update": {"quantity": 150}}

    def rows(self) -> QuerySet[Treasure]:
        return access.treasure(self.member).filter(scene=_scene(self))

    def add(self, fields: dict[str, Any]) -> Treasure:
        return services.add_treasure(self.member, _scene(self), **fields)


class GiveTreasure(GMView):
    serializer_class = HandOverSerializer
    examples = {"post": {"to": None}}

    @extend_schema(summary="Give treasure to a character, or to the stash", responses=TreasureSerializer)
    def post(self, request: Request, treasure_id: int, **ids: int) -> Response:
        row = get_object_or_404(access.treasure(self.member), scene=_scene(self), pk=treasure_id)
        body = self.read()
        treasure.give(self.member, row, gear.receiver(self.member, body["to"]), body.get("quantity"))
        return Response(TreasureSerializer(row).data)
