"""The journal's pages."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api.base import ServiceViewSet, Writes
from campaign.api.fields import Id, ListOf, Text, Word, YesNo
from campaign.api.filters import ByWords, octets
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import no_such_row
from campaign.characters.access import characters
from campaign.journal import access, known, services
from campaign.journal.models import KINDS, Page
from campaign.pictures.fields import PictureIds
from rules import limits


def read_characters(member: Member, ids: list[int]) -> list[int]:
    if characters(member).filter(pk__in=ids).count() < len(set(ids)):
        raise no_such_row()
    return ids


class PageSerializer(ModelSerializer):
    id = serializers.IntegerField(read_only=True, help_text="In no order.")
    gm_notes = Text(help_text="Markdown. A player does not get this key.")
    characters = ListOf(Id(), limits.MAX_ROWS, help_text="Who knows it. A player gets only their own.")
    pictures = PictureIds()
    author = serializers.CharField(read_only=True, allow_null=True, help_text="The player who wrote it.")

    class Meta:
        model = Page
        fields = ["id", "name", "kind", "subtitle", "text", "everyone"]
        help_texts = {"text": "Markdown.", "everyone": "Whether every player reads it."}

    def validate_characters(self, ids: list[int]) -> list[int]:
        return read_characters(self.context["member"], ids)


class PageFilters(ByWords):
    kind = Word(KINDS)
    everyone = YesNo()


@summaries(
    list="List the journal's pages",
    create="Write a page",
    retrieve="Read a page",
    partial_update="Change a page, or who knows it",
    destroy="Delete a page",
)
class Pages(ServiceViewSet):
    """A player changes only the pages that they wrote, and cannot set `gm_notes` or `characters`."""

    serializer_class = PageSerializer
    writes = Writes(add=services.create_page, change=services.change_page, remove=services.delete_page)
    filters = PageFilters
    examples = {
        "create": {"name": "Hila", "kind": "person", "text": "A herbalist.", "characters": [1]},
        "partial_update": {"everyone": True},
    }

    def rows(self) -> QuerySet[Page]:
        return access.pages(self.member)

    def row_bytes(self) -> Any:
        return octets("text", "gm_notes") if self.member.is_gm else octets("text")

    def shown(self, rows: Sequence[Page]) -> list[dict[str, Any]]:
        return [
            {key: it for key, it in vars(page).items() if self.member.is_gm or key != "gm_notes"}
            | {"characters": page.character_ids}
            for page in known.known(self.member, rows)
        ]


urlpatterns = [in_campaign(*rows("journal", Pages))]
