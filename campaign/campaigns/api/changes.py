"""The history of changes, and undoing one."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import InCampaign
from campaign.api.schema import summaries
from campaign.campaigns import history


class ChangeSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True, help_text="In no order.")
    username = serializers.CharField(read_only=True)
    at = serializers.DateTimeField(read_only=True)
    lines = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="In words.")
    is_undo = serializers.BooleanField(read_only=True)
    undone = serializers.BooleanField(read_only=True)


@summaries(get="List the campaign's changes, newest first")
class Changes(InCampaign):
    serializer_class = ChangeSerializer

    def entries(self) -> Any:
        return history.entries(self.member)

    @extend_schema(responses=ChangeSerializer(many=True))
    def get(self, request: Request, **ids: int) -> Response:
        """A player gets only their own."""
        shown = history.show(self.member, self.paginate_queryset(self.entries()) or [])
        return self.get_paginated_response(self.get_serializer(shown, many=True).data)


class Undo(InCampaign):
    @extend_schema(summary="Undo a change", request=None, responses={204: None})
    def post(self, request: Request, campaign_id: int, change_id: int) -> Response:
        """Refused with 400 if it would overwrite a later change."""
        history.undo(self.member, get_object_or_404(history.entries(self.member), pk=change_id))
        return Response(status=status.HTTP_204_NO_CONTENT)
