from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import InCampaign
from campaign.campaigns.search import find, searches


class FoundSerializer(serializers.Serializer):
    kind = serializers.ChoiceField([search.kind for search in searches()])
    id = serializers.IntegerField(help_text="For a player, an item's place in their inventory.")
    name = serializers.CharField()
    detail = serializers.CharField()
    url = serializers.CharField(help_text="Its page.")


class SearchSerializer(serializers.Serializer):
    results = FoundSerializer(many=True, help_text="Up to ten of each kind.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class Search(InCampaign):
    serializer_class = SearchSerializer
    examples = {"get": {"q": "worm"}}

    @extend_schema(
        summary="Search what the caller may see",
        parameters=[OpenApiParameter("q", description="Words to find.")],
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response(
            SearchSerializer(
                {"results": find(self.member, request.query_params.get("q", "")), "next": None}
            ).data
        )
