from django.db.models import QuerySet
from django.urls import path

from campaign.api.fields import Term, Word, YesNo
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.catalogues.api import CopyEntry, EntryFilters, EntrySerializer, EntryViewSet
from campaign.core.search import matching
from campaign.core.text import fold
from campaign.creatures.models import Creature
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
class Creatures(EntryViewSet):
    model = Creature
    serializer_class = CreatureSerializer
    filters = CreatureFilters
    examples = {
        "list": {"tier": "routine", "tag": "forest"},
        "create": {"name": "Goblin archer", "tier": "routine", "ranged": True, "tags": ["forest"]},
        "partial_update": {"tier": "challenging"},
    }


@summaries(post="Make the campaign's own copy of a creature")
class CopyCreature(CopyEntry):
    model = Creature


urlpatterns = [
    in_campaign(
        *rows("creatures", Creatures), path("creatures/<int:creature_id>/copy/", CopyCreature.as_view())
    )
]
