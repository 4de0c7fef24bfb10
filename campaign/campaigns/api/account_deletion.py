"""Deleting an account, which decides the fate of its campaigns."""

from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts.access import account
from campaign.accounts.api import password_field
from campaign.accounts.passwords import confirm_password
from campaign.api.base import RateLimitedView
from campaign.api.fields import Id, ListOf, Serializer, YesNo
from campaign.campaigns import quotas
from campaign.campaigns.account_deletion import delete_own_account, plan_deletion


@extend_schema_serializer(component_name="Farewell")  # its published name
class DeletionPlanSerializer(serializers.Serializer):
    deleted = ListOf(Id(), help_text="Campaigns with no other member, which go with the account.")
    left = ListOf(Id(), help_text="Campaigns that go on without it.")
    needing_a_gm = ListOf(Id(), help_text="Each must first get another GM, or be deleted.")
    only_admin = serializers.BooleanField(help_text="Whether the site would be left with no admin.")


class DeletionSerializer(Serializer):
    password = password_field(required=True)
    campaigns = ListOf(Id(), quotas.CAMPAIGNS.limit, help_text="All that GET lists as `deleted`, to confirm.")
    only_admin = YesNo(help_text="True if GET says so, to confirm.")


class Deletion(RateLimitedView):
    serializer_class = DeletionSerializer
    part = "Account"
    examples = {"post": {"password": "the present password", "campaigns": []}}

    @extend_schema(summary="See what deleting the account would do", responses=DeletionPlanSerializer)
    def get(self, request: Request) -> Response:
        plan = plan_deletion(account(request))
        fates = {"deleted": plan.deleted, "left": plan.left, "needing_a_gm": list(plan.needing_a_gm)}
        ids = {fate: [it.pk for it in campaigns] for fate, campaigns in fates.items()}
        return Response({**ids, "only_admin": plan.only_admin})

    @extend_schema(summary="Delete the account", responses={204: None})
    def post(self, request: Request) -> Response:
        body = self.read()
        confirm_password(request, account(request), body["password"])
        delete_own_account(
            account(request), body.get("campaigns", ()), only_admin=body.get("only_admin", False)
        )
        return Response(status=status.HTTP_204_NO_CONTENT)
