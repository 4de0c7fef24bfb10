"""Search, links and versions. A row is named by its kind and id, as search gives them: `page-12`."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaign.api.base import InCampaign
from campaign.api.routing import in_campaign
from campaign.core.markdown import public
from campaign.core.markdown.source import LINK, fingerprint, link_key
from campaign.texts import kinds, links, search, versions

KINDS = list(dict.fromkeys(it.kind for it in search.searches()))
REF = OpenApiParameter("ref", str, "path", description="A kind and an id, as search gives them: `page-12`.")


class TargetSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(KINDS)
    id = serializers.IntegerField(help_text="For a player, an item's place in their inventory.")
    name = serializers.CharField()
    url = serializers.CharField(help_text="Its page.")


class FoundSerializer(TargetSerializer):
    detail = serializers.CharField()
    line = serializers.CharField(help_text="The line around the words, if they are in more than its name.")


class SearchSerializer(serializers.Serializer):
    results = FoundSerializer(many=True, help_text="Up to ten of each kind, or fifty of one `kind`.")
    next = serializers.CharField(allow_null=True, help_text="Null, but for one `kind`.")


class Search(InCampaign):
    serializer_class = SearchSerializer
    examples = {"get": {"q": "worm"}}

    @extend_schema(
        summary="Search what the caller may see",
        parameters=[
            OpenApiParameter("q", description="Words to find."),
            OpenApiParameter("kind", description="Results of this kind alone."),
            OpenApiParameter("page", description="With `kind`, as `next` gives it."),
        ],
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        query = request.query_params
        only, page = query.get("kind", ""), search.page_number(query.get("page", ""))
        groups = search.find(self.member, query.get("q", ""), only, page)
        more = only and groups and groups[0].more
        following = replace_query_param(request.build_absolute_uri(), "page", page + 1) if more else None
        results = [it for group in groups for it in group.results]
        return Response(SearchSerializer({"results": results, "next": following}).data)


class SuggestionsSerializer(serializers.Serializer):
    results = TargetSerializer(many=True, help_text="The best eight.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class Suggestions(InCampaign):
    serializer_class = SuggestionsSerializer
    examples = {"get": {"q": "worm"}}

    @extend_schema(
        summary="Suggest what a link could lead to",
        parameters=[OpenApiParameter("q", description="Part of a name.")],
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        found = links.suggest(self.member, request.query_params.get("q", ""))
        return Response(SuggestionsSerializer({"results": found, "next": None}).data)


class LinkSerializer(serializers.Serializer):
    field = serializers.CharField(help_text="The text that it is in.")
    name = serializers.CharField(help_text="As it is written between the brackets.")
    to = TargetSerializer(allow_null=True, help_text="Null for a link to nothing that the caller may see.")


class LinksSerializer(serializers.Serializer):
    links = LinkSerializer(many=True)
    linked_from = TargetSerializer(many=True, help_text="What links here, up to 100.")


class Links(InCampaign):
    serializer_class = LinksSerializer

    @extend_schema(summary="Read where a row's links lead, and what links to it", parameters=[REF])
    def get(self, request: Request, campaign_id: int, ref: str) -> Response:
        target = kinds.target(self.member, ref)
        written: dict[tuple[str, str], links.Mention] = {}
        reads_source = self.member.is_gm or target.of.editable(self.member).filter(pk=target.row.pk).exists()
        for field in target.of.texts.fields_for(self.member):
            text = getattr(target.row, field)
            mark = fingerprint(text)
            for link in LINK.finditer(public(text)):
                words = "" if reads_source else (link[2] or "").strip()
                written[field, words or link[1].strip()] = link_key(link[1]), mark
        led = links.resolve(self.member, written.values())
        found = [{"field": field, "name": name, "to": led.get(it)} for (field, name), it in written.items()]
        return Response(LinksSerializer({"links": found, "linked_from": links.to(target)}).data)


class VersionSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="In no order.")
    field = serializers.CharField()
    text = serializers.CharField()
    at = serializers.DateTimeField()
    earlier = serializers.BooleanField(help_text="It was written at some time before `at`.")
    author = serializers.CharField(allow_null=True, source="author.username")


class VersionsSerializer(serializers.Serializer):
    results = VersionSerializer(
        many=True, help_text="Newest first: of each text, the present one and 20 more."
    )
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class Versions(InCampaign):
    """A player gets those that they wrote or wrote over, of texts that they may edit."""

    serializer_class = VersionsSerializer

    @extend_schema(summary="List the versions of a row's long texts", parameters=[REF])
    def get(self, request: Request, campaign_id: int, ref: str) -> Response:
        kept = versions.of(kinds.target(self.member, ref))
        return Response(VersionsSerializer({"results": kept, "next": None}).data)


class Restore(InCampaign):
    @extend_schema(summary="Restore a version of a text", request=None, responses={200: TargetSerializer})
    def post(self, request: Request, campaign_id: int, version_id: int) -> Response:
        return Response(TargetSerializer(versions.restore(self.member, version_id)).data)


urlpatterns: list[Any] = [
    in_campaign(
        path("search/", Search.as_view()),
        path("link-suggestions/", Suggestions.as_view()),
        path("texts/<slug:ref>/links/", Links.as_view()),
        path("texts/<slug:ref>/versions/", Versions.as_view()),
        path("versions/<int:version_id>/restore/", Restore.as_view()),
    )
]
