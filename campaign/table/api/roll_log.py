"""The log of rolls, and the GM's word on one."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView, ServiceViewSet
from campaign.api.fields import Id, YesNo
from campaign.api.filters import Filters
from campaign.api.schema import summaries
from campaign.characters.api.rolls import LineSerializer
from campaign.table import access, log
from campaign.table.models import Roll
from campaign.table.services import rolls


class LoggedRollSerializer(serializers.Serializer):
    """A roll as it was. What is withheld from the caller is null, or empty."""

    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    call = serializers.IntegerField(allow_null=True)
    character = serializers.IntegerField(allow_null=True)
    character_name = serializers.CharField()
    name = serializers.CharField()
    dice = serializers.CharField(allow_null=True)
    faces = serializers.ListField(child=serializers.IntegerField(), help_text="Empty for real dice.")
    total = serializers.IntegerField(allow_null=True)
    rating = serializers.IntegerField(allow_null=True)
    chance = serializers.CharField(allow_null=True)
    success = serializers.BooleanField(allow_null=True)
    reason = serializers.CharField()
    lines = LineSerializer(many=True)
    blind = serializers.BooleanField()
    held = serializers.BooleanField()
    by_gm = serializers.BooleanField()
    attempt = serializers.IntegerField()
    retried = serializers.BooleanField()


class LogFilters(Filters):
    character = Id()
    success = YesNo()
    held = YesNo()
    after = Id(help_text="Only rolls newer than the one with this id.")

    def by_success(self, rows: QuerySet[Roll], success: bool) -> QuerySet[Roll]:
        return access.with_verdict(self.context["member"], rows, success)

    def by_after(self, rows: QuerySet[Roll], roll_id: int) -> QuerySet[Roll]:
        return rows.filter(pk__gt=roll_id)


@extend_schema_view(
    list=extend_schema(responses=LoggedRollSerializer(many=True)),
    retrieve=extend_schema(responses=LoggedRollSerializer),
)
@summaries(list="The log of rolls, newest first", retrieve="Read a roll")
class RollLog(ServiceViewSet):
    serializer_class: type[serializers.Serializer] = LoggedRollSerializer
    filters = LogFilters

    def rows(self) -> QuerySet[Roll]:
        return access.rolls(self.member)

    def entries(self, rows: Sequence[Roll]) -> list[dict[str, object]]:
        return list(LoggedRollSerializer([log.entry(self.member, row) for row in rows], many=True).data)

    def list(self, request: Request, **ids: int) -> Response:
        return self.get_paginated_response(self.entries(self.listed()))

    def answer(self, row: Roll, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.entries([row])[0], code)

    def rolled(self, roll: Roll, new: bool) -> Response:
        return self.answer(roll, status.HTTP_201_CREATED if new else status.HTTP_200_OK)


class Verdict(GMView):
    serializer_class = LoggedRollSerializer

    @extend_schema(summary="Give a verdict that is held", request=None)
    def post(self, request: Request, campaign_id: int, roll_id: int) -> Response:
        roll = get_object_or_404(access.rolls(self.member), pk=roll_id)
        rolls.give_verdict(self.member, roll)
        return Response(LoggedRollSerializer(log.entry(self.member, roll)).data)


class Retry(GMView):
    serializer_class = LoggedRollSerializer

    @extend_schema(summary="Grant another try", request=None)
    def post(self, request: Request, campaign_id: int, roll_id: int) -> Response:
        """The roll stays in the log, and its call waits for the character again."""
        roll = get_object_or_404(access.rolls(self.member), pk=roll_id)
        rolls.grant_another_try(self.member, roll)
        return Response(LoggedRollSerializer(log.entry(self.member, roll)).data)
