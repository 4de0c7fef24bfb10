from typing import Any

from django.db.models import QuerySet
from django.urls import path

from campaign.api.fields import ListOf, Scores, Term, Word, YesNo
from campaign.api.free_rows import CounterSerializer
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.catalogues.api import CopyEntry, EntryFilters, EntrySerializer, EntryViewSet
from campaign.core.fields import MAX_TERMS, check_count
from campaign.core.search import matching
from campaign.core.vocabulary import Terms
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.game.free_rows import MAX_FREE_ROWS, require_distinct_counters
from rules import limits


class CreatureFilters(EntryFilters):
    tier = Word(words.TIERS)
    ranged = YesNo()
    tag = Term(required=False)

    def by_tag(self, rows: QuerySet[Creature], tag: str) -> QuerySet[Creature]:
        # A built-in tag may have been stored under any of its spellings.
        found = (rows if words.TAGS.find(tag) else matching(rows, tag)).values_list("pk", "tags")
        return rows.filter(pk__in=[pk for pk, tags in found if Terms(words.TAGS, tags).find(tag)])


class CreatureSerializer(EntrySerializer):
    """A PATCH keeps the attributes and skills that it does not name. Null drops an attribute; 0, a skill."""

    attributes = Scores(words.ATTRIBUTES, limits.SCORE, removable=True)
    skills = Scores(words.SKILLS, limits.RANK, open_ended=True)
    counters = ListOf(CounterSerializer(), MAX_FREE_ROWS)

    class Meta(EntrySerializer.Meta):
        model = Creature
        exclude = [*EntrySerializer.Meta.exclude, "notes_en", "offered_checks"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        require_distinct_counters(attrs)
        row = self.context.get("row") or Creature()
        if "attributes" in attrs:
            scores = row.attributes | attrs["attributes"]
            attrs["attributes"] = {str(name): it for name, it in scores.items() if it is not None}
        if "skills" in attrs:
            terms = Terms(words.SKILLS, [*row.skills, *self.context["member"].campaign.skills])
            ranks = row.skills | {terms.learn(name): rank for name, rank in attrs["skills"].items()}
            attrs["skills"] = {name: rank for name, rank in ranks.items() if rank}
            check_count(attrs["skills"], MAX_TERMS, "skills")
        return attrs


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
        "create": {
            "name": "Goblin archer",
            "tier": "routine",
            "ranged": True,
            "tags": ["forest"],
            "attributes": {"wisdom": 7},
            "free_fields": [{"name": "Bow", "value": "1d6+1"}],
            "counters": [{"name": "Hit points", "value": 9, "maximum": 9}],
        },
        "partial_update": {"tier": "challenging", "skills": {"athletics": 2}},
    }


@summaries(post="Make the campaign's own copy of a creature")
class CopyCreature(CopyEntry):
    model = Creature


urlpatterns = [
    in_campaign(
        *rows("creatures", Creatures), path("creatures/<int:creature_id>/copy/", CopyCreature.as_view())
    )
]
