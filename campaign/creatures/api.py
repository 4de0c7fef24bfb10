from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import ServiceViewSet
from campaign.api.fields import Term, Word, YesNo
from campaign.api.filters import octets
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.catalogues.api import CopyEntry, EntryFilters, EntrySerializer, MadeSerializer
from campaign.core.policies import Policy
from campaign.core.search import matching
from campaign.core.text import fold
from campaign.creatures import access
from campaign.creatures.models import Creature
from campaign.creatures.services import change_creature, create_creature, delete_creature
from campaign.game import words


class CreatureFilters(EntryFilters):
    tier = Word(words.TIERS)
    ranged = YesNo()
    tag = Term(required=False)

    def by_tag(self, rows: QuerySet[Creature], tag: str) -> QuerySet[Creature]:
        found = matching(rows, tag).values_list("pk", "tags")
        return rows.filter(pk__in=[pk for pk, tags in found if fold(tag) in map(fold, tags)])


class CreatureSerializer(EntrySerializer):
    class Meta(EntrySerializer.Meta):
        model = Creature


@summaries(
    list="List the campaign's creatures, then the site's",
    create="Make a creature",
    retrieve="Read a creature",
    partial_update="Change one of the campaign's creatures",
    destroy="Delete a creature",
)
class Creatures(ServiceViewSet):
    policy = Policy.GM
    serializer_class = CreatureSerializer
    filters = CreatureFilters
    part = "Catalogues"
    examples = {
        "list": {"tier": "routine", "tag": "forest"},
        "create": {"name": "Goblin archer", "tier": "routine", "ranged": True, "tags": ["forest"]},
        "partial_update": {"tier": "challenging"},
    }

    def rows(self) -> QuerySet[Creature]:
        return access.creatures(self.member)

    def row_bytes(self) -> Any:
        return octets("notes")

    def add(self, fields: dict[str, Any]) -> Creature:
        return create_creature(self.member, **fields)

    def change(self, row: Creature, changes: dict[str, Any]) -> None:
        change_creature(self.member, row, changes)

    def remove(self, row: Creature) -> None:
        delete_creature(self.member, row)


class CopyCreature(CopyEntry):
    @extend_schema(
        summary="Make the campaign's own copy of a creature", request=None, responses={201: MadeSerializer}
    )
    def post(self, request: Request, campaign_id: int, creature_id: int) -> Response:
        return self.copy(access.creatures(self.member), creature_id)


urlpatterns = [
    in_campaign(
        *rows("creatures", Creatures), path("creatures/<int:creature_id>/copy/", CopyCreature.as_view())
    )
]
