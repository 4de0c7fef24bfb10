"""Plain dice."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import serializers

import rules
from campaign.api.base import ServiceViewSet, Writes
from campaign.api.fields import Id, Name, Serializer, Worded, YesNo
from campaign.api.filters import Filters
from campaign.api.schema import summaries
from campaign.campaigns.shortcuts import read_row
from campaign.characters.access import characters
from campaign.characters.models import Character
from campaign.game.dice import read_throw
from campaign.table import access, timeline
from campaign.table.models import Throw
from campaign.table.services import throws


@extend_schema_field({"type": "string", "example": "2d6+3"})
class DiceWithSums(Worded, serializers.Field):
    def to_internal_value(self, data: Any) -> rules.Throw:
        return read_throw(data)

    def to_representation(self, value: rules.Throw) -> str:
        return str(value)


class PrivacySerializer(Serializer):
    private = YesNo(help_text="For the GMs alone, and whoever threw. A GM can change it.")


class ThrowSerializer(PrivacySerializer):
    id = serializers.IntegerField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    dice = DiceWithSums()
    name = Name(required=False, help_text="What it is for.")
    character = Id(allow_null=True, help_text="Left out, a player's only character.")
    character_name = serializers.CharField(read_only=True)
    by_gm = serializers.BooleanField(read_only=True)
    faces = serializers.ListField(child=serializers.IntegerField(), read_only=True)
    total = serializers.IntegerField(read_only=True)

    def validate_character(self, pk: int | None) -> Character | None:
        return None if pk is None else read_row(pk, characters(self.context["member"]))


class PrivacyFilters(Filters):
    private = YesNo()
    after = Id(help_text="Only those newer than the one with this id.")

    def by_after(self, rows: QuerySet[Any], pk: int) -> QuerySet[Any]:
        return rows.filter(pk__gt=pk)


class ThrowFilters(PrivacyFilters):
    character = Id()


@extend_schema_view(partial_update=extend_schema(request=PrivacySerializer))
@summaries(
    list="List the throws, newest first",
    create="Throw plain dice",
    retrieve="Read a throw",
    partial_update="Show a throw to the players, or hide it",
)
class Throws(ServiceViewSet):
    serializer_class = ThrowSerializer
    filters = ThrowFilters
    writes = Writes(add=throws.throw, change=throws.change_privacy)
    examples = {"create": {"dice": "2d6+3", "name": "Damage"}, "partial_update": {"private": False}}

    def rows(self) -> QuerySet[Throw]:
        return access.throws(self.member)

    def read(self, serializer: Any = None, **context: Any) -> dict[str, Any]:
        return super().read(PrivacySerializer if "row" in context else serializer, **context)

    def shown(self, rows: Sequence[Throw]) -> list[timeline.Thrown]:
        return [timeline.thrown(self.member, row) for row in rows]
