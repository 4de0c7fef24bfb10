"""The journal's pages, and showing them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers

from campaign.api.base import ServiceViewSet, Writes
from campaign.api.fields import Id, ListOf, Related, Serializer, Text, Word, YesNo
from campaign.api.filters import ByWords, Filters, octets
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.campaigns.shortcuts import no_such_row
from campaign.characters.access import characters
from campaign.core.markdown import as_worded
from campaign.core.parsers import read_yes_no
from campaign.journal import access, known, services, showing
from campaign.journal.models import KINDS, Page, Showing
from campaign.journal.shown import shown
from campaign.pictures.access import pictures
from campaign.pictures.fields import PictureIds
from rules import limits

SHOWS: dict[str, Callable[..., Showing]] = {
    "page": showing.show_page,
    "text": showing.show_text,
    "picture": showing.show_picture,
}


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


@extend_schema_view(
    destroy=extend_schema(
        parameters=[OpenApiParameter("in_use", bool, description="Even if texts link to it.")]
    )
)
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
    writes = Writes(add=services.create_page)
    filters = PageFilters
    examples = {
        "create": {"name": "Hila", "kind": "person", "text": "A herbalist.", "characters": [1]},
        "partial_update": {"everyone": True},
    }

    def rows(self) -> QuerySet[Page]:
        return access.pages(self.member)

    def change(self, row: Page, changes: dict[str, Any]) -> None:
        # A player may send back what they read.
        if set(changes.get("characters", ())) == set(known.listed(self.member, [row])[0].character_ids):
            changes.pop("characters", None)
        services.change_page(self.member, row, changes)

    def remove(self, row: Page) -> None:
        even_in_use = read_yes_no(self.request.query_params.get("in_use", ""))
        services.delete_page(self.member, row, even_in_use=even_in_use)

    def row_bytes(self) -> Any:
        return octets("text", "gm_notes") if self.member.is_gm else octets("text")

    def shown(self, rows: Sequence[Page]) -> list[dict[str, Any]]:
        return [
            {key: it for key, it in vars(page).items() if self.member.is_gm or key != "gm_notes"}
            | {"characters": page.character_ids, "text": page.text if page.editable else as_worded(page.text)}
            for page in known.known(self.member, rows)
        ]


class StandingSerializer(Serializer):
    standing = YesNo(help_text="Send false to take it off the phones, or as a player off your own.")

    def validate_standing(self, standing: bool) -> bool:
        if standing:
            raise serializers.ValidationError(_("To put it back, show it again."))
        return standing


class ShowingSerializer(Serializer):
    id = serializers.IntegerField(read_only=True, help_text="In no order.")
    at = serializers.DateTimeField(read_only=True)
    page = Related(access.pages, required=False, help_text="Send one of `page`, `text` and `picture`.")
    text = Text(write_only=True, help_text="Markdown, which becomes a page.")
    picture = Related(pictures, required=False, write_only=True, help_text="It becomes a page.")
    characters = ListOf(Id(), limits.MAX_ROWS, help_text="None for everyone. A player gets only their own.")
    everyone = serializers.BooleanField(read_only=True)
    standing = serializers.BooleanField(read_only=True, help_text="Whether it is on the phones, or on yours.")

    def validate_characters(self, ids: list[int]) -> list[int]:
        return read_characters(self.context["member"], ids)

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if sum(bool(values.get(key)) for key in SHOWS) != 1:
            raise serializers.ValidationError(_("Name one thing to show: a page, a text or a picture."))
        return values


class ShowingFilters(Filters):
    standing = YesNo()

    def by_standing(self, rows: QuerySet[Showing], wanted: bool) -> QuerySet[Showing]:
        up = Q(pk__in=access.standing(self.context["member"]).values("pk"))
        return rows.filter(up if wanted else ~up)


@extend_schema_view(partial_update=extend_schema(request=StandingSerializer))
@summaries(
    list="List what was shown, newest first",
    create="Show a page, a text or a picture",
    retrieve="Read a showing",
    partial_update="Take a showing off the phones",
)
class Showings(ServiceViewSet):
    """Only a GM shows. Whoever is shown a page knows it from then on."""

    serializer_class = ShowingSerializer
    filters = ShowingFilters
    examples = {"create": {"text": "Come alone.", "characters": [1]}, "partial_update": {"standing": False}}

    def rows(self) -> QuerySet[Showing]:
        return access.showings(self.member).order_by("-at")

    def read(self, serializer: Any = None, **context: Any) -> dict[str, Any]:
        if "row" not in context:
            require_gm(self.member)
        return super().read(StandingSerializer if "row" in context else serializer, **context)

    def add(self, fields: dict[str, Any]) -> Showing:
        key = next(it for it in SHOWS if fields.get(it))
        return SHOWS[key](self.member, fields[key], fields.get("characters", ()))

    def change(self, row: Showing, changes: dict[str, Any]) -> None:
        if changes:
            showing.put_away(self.member, row)

    def shown(self, rows: Sequence[Showing]) -> list[dict[str, Any]]:
        these = self.rows().filter(pk__in=[it.pk for it in rows])
        up = set((these & access.standing(self.member)).values_list("pk", flat=True))
        return [
            vars(it)
            | {"page": it.page_id, "characters": [c.id for c in it.characters], "standing": it.id in up}
            for it in shown(self.member, these)
        ]


urlpatterns = [in_campaign(*rows("journal", Pages), *rows("showings", Showings, without=["delete"]))]
