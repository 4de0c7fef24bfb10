"""What the routes of items and creatures share, and switching on the site's catalogues."""

from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Length
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView, GMViewSet, Writes
from campaign.api.fields import Id, ListOf, Name, Serializer, Text, YesNo
from campaign.api.filters import ByWords, Typed, octets
from campaign.api.routing import in_campaign
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import no_such_row
from campaign.catalogues import access, services
from campaign.catalogues.filters import with_field
from campaign.catalogues.free_fields import Rows, checked
from campaign.catalogues.models import CatalogueEntry
from campaign.core import db
from campaign.game.free_rows import MAX_FREE_ROWS
from campaign.pictures.fields import PictureId


class EntryFilters(ByWords):
    site = YesNo(help_text="Only the site's entries, or only the campaign's own.")
    field = Typed(required=False, help_text="A free field's name and value, as in `Rarity:Rare`.")

    def by_field(self, rows: QuerySet[Any], typed: str) -> QuerySet[Any]:
        name, _colon, value = typed.partition(":")
        return with_field(rows, name, value.strip())

    def by_site(self, rows: QuerySet[Any], site: bool) -> QuerySet[Any]:
        return rows.filter(campaign__isnull=site)


class EntryFieldSerializer(Serializer):
    name = Name()
    value = Text(default="")


class EntrySerializer(ModelSerializer):
    free_fields = ListOf(EntryFieldSerializer(), MAX_FREE_ROWS)
    picture = PictureId(allow_null=True)
    site = serializers.BooleanField(read_only=True, help_text="From the site's catalogue, and so read-only.")

    class Meta:
        exclude = ["search_text", "campaign", "catalogue", "retired", "translations"]
        read_only_fields = ["name_en", "sample"]

    def validate_free_fields(self, rows: Rows) -> Rows:
        return checked(rows)


class EntryViewSet(GMViewSet):
    filters = EntryFilters
    writes = Writes(change=services.change_entry, remove=services.delete_entry)
    model: type[CatalogueEntry]

    def rows(self) -> QuerySet[Any]:
        return access.entries(self.model, self.member)

    def row_bytes(self) -> Any:
        texts = octets(*(it.name for it in self.model._meta.get_fields() if isinstance(it, db.TextField)))
        return texts + sum(Length(Cast(name, TextField())) for name in self.model.STATISTICS)

    def add(self, fields: dict[str, Any]) -> CatalogueEntry:
        return services.create_entry(self.model, self.member, **fields)


class MadeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    campaign = serializers.IntegerField()


def made(row: Any, target: Member) -> Response:
    return Response({"id": row.pk, "campaign": target.campaign_id}, status.HTTP_201_CREATED)


class CopyEntry(GMView):
    part = "Adventures"
    model: type[CatalogueEntry]

    @extend_schema(request=None, responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, **ids: int) -> Response:
        [pk] = ids.values()
        entry = get_object_or_404(access.entries(self.model, self.member), pk=pk)
        return made(services.copy_entry(self.member, entry), self.member)


class CatalogueSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    name_en = serializers.CharField()
    description = serializers.CharField()
    description_en = serializers.CharField()


class SwitchesSerializer(Serializer):
    published = CatalogueSerializer(many=True, read_only=True)
    switched_on = ListOf(Id(), 1000, help_text="Ids of published catalogues.")


class Catalogues(GMView):
    serializer_class = SwitchesSerializer
    examples = {"patch": {"switched_on": [1]}}

    @extend_schema(summary="Read which of the site's catalogues are switched on")
    def get(self, request: Request, campaign_id: int) -> Response:
        on = access.switched_on(self.member).values_list("pk", flat=True)
        return Response(
            SwitchesSerializer({"published": access.catalogues(self.member), "switched_on": on}).data
        )

    @extend_schema(summary="Choose the site's catalogues that are switched on")
    def patch(self, request: Request, campaign_id: int) -> Response:
        if (ids := self.read().get("switched_on")) is not None:
            if access.catalogues(self.member).filter(pk__in=ids).count() < len(set(ids)):
                raise serializers.ValidationError({"switched_on": no_such_row().messages})
            services.switch_on_only(self.member, ids)
        return self.get(request, campaign_id)


urlpatterns = [in_campaign(path("catalogues/", Catalogues.as_view()))]
