"""Deleting an account, which decides the fate of its campaigns."""

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts.access import account
from campaign.accounts.api import password_field
from campaign.accounts.passwords import confirm_password
from campaign.api.base import RateLimitedView
from campaign.api.fields import Id, ListOf, Serializer
from campaign.campaigns.account_deletion import delete_account, plan_deletion
from campaign.core import quotas


@extend_schema_serializer(component_name="Farewell")  # its published name
class DeletionPlanSerializer(serializers.Serializer):
    deleted = ListOf(Id(), help_text="Campaigns with no other member, which go with the account.")
    left = ListOf(Id(), help_text="Campaigns that go on without it.")
    needing_a_gm = ListOf(Id(), help_text="Each must first get another GM, or be deleted.")


class DeletionSerializer(Serializer):
    password = password_field(required=True)
    campaigns = ListOf(Id(), quotas.CAMPAIGNS.limit, help_text="All that GET lists as `deleted`, to confirm.")


class Deletion(RateLimitedView):
    serializer_class = DeletionSerializer
    part = "Account"
    examples = {"post": {"password": "the present password", "campaigns": []}}

    @extend_schema(summary="See what deleting the account would do", responses=DeletionPlanSerializer)
    def get(self, request: Request) -> Response:
        fates = vars(plan_deletion(account(request)))
        return Response({fate: [it.campaign_id for it in members] for fate, members in fates.items()})

    @extend_schema(summary="Delete the account", responses={204: None})
    def post(self, request: Request) -> Response:
        body = self.read()
        confirm_password(request, account(request), body["password"])
        delete_account(account(request), body.get("campaigns", ()))
        return Response(status=status.HTTP_204_NO_CONTENT)
