"""Campaigns, members and invitations."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts.access import account
from campaign.api.base import GMViewSet, RateLimitedView, ServiceViewSet, Writes
from campaign.api.fields import Number, Word, YesNo
from campaign.api.filters import Filters, Query
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns import access, services
from campaign.campaigns.api.house_rules import HouseRulesSerializer
from campaign.campaigns.invitations import invite_link
from campaign.campaigns.models import (
    MEMBER_ROLES,
    PLAYER,
    PLAYER_RIGHTS,
    SHEET_ROWS,
    Campaign,
    Invite,
    Member,
)
from campaign.core.fields import MAX_TERMS
from campaign.game import words


class CampaignSerializer(ModelSerializer):
    role = serializers.CharField(read_only=True, help_text="The caller's: gm or player.")
    house_rules = HouseRulesSerializer(source="*", required=False)

    class Meta:
        model = Campaign
        fields = ["id", "name", "skills", "tags", *PLAYER_RIGHTS, *SHEET_ROWS]
        extra_kwargs = {"tags": {"limit": MAX_TERMS + len(words.TAGS.labels)}}


class RoleFilters(Filters):
    role = Word(MEMBER_ROLES)


def _campaign_of(member: Member) -> dict[str, Any]:
    return vars(member.campaign) | {"role": member.role}


@summaries(
    list="List the caller's campaigns",
    create="Make a campaign, with the caller as its GM",
    retrieve="Read a campaign",
    partial_update="Change a campaign's name, house rules, skills or tags",
    destroy="Delete a campaign and all that it holds",
)
class Campaigns(ServiceViewSet):
    filters = RoleFilters
    serializer_class = CampaignSerializer
    examples = {
        "create": {"name": "The Moss Cave", "skills": ["Stealth"], "house_rules": {"bonus_cap": False}},
        "partial_update": {"house_rules": {"hold_verdicts": True}, "tags": ["Cold"]},
    }

    def rows(self) -> QuerySet[Member]:
        # A row here is the caller's membership, which brings its campaign.
        return access.memberships(account(self.request))

    def get_object(self) -> Member:
        return self.member

    def shown(self, rows: Sequence[Member]) -> list[dict[str, Any]]:
        return [_campaign_of(member) for member in rows]

    def add(self, fields: dict[str, Any]) -> Member:
        return services.create_campaign(account(self.request), **fields)

    def change(self, row: Member, changes: dict[str, Any]) -> None:
        services.change_campaign(row, changes)

    def remove(self, row: Member) -> None:
        services.delete_campaign(row)


class MemberSerializer(ModelSerializer):
    username = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Member
        fields = ["id", "username", "role"]


class RemovalQuery(Query):
    revoke_invites = YesNo(help_text="Also revoke every invitation: a removed GM may have kept the links.")


@extend_schema_view(destroy=extend_schema(summary="Leave, or remove a member", parameters=[RemovalQuery]))
@summaries(
    list="List the members",
    retrieve="Read a member",
    partial_update="Change a member's role",
)
class Members(ServiceViewSet):
    filters = RoleFilters
    serializer_class = MemberSerializer
    examples = {"partial_update": {"role": "gm"}}

    def rows(self) -> QuerySet[Member]:
        return access.members(self.member)

    def change(self, row: Member, changes: dict[str, Any]) -> None:
        services.set_role(self.member, row, changes.get("role", row.role))

    def remove(self, row: Member) -> None:
        services.remove(self.member, row, **RemovalQuery.of(self.request.query_params).validated_data)


class InviteSerializer(ModelSerializer):
    days = Number(services.INVITE_DAYS, write_only=True, help_text="Until it expires; 7 by default.")
    code = serializers.CharField(read_only=True)
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invite
        fields = ["id", "role", "days", "code", "url", "expires_at"]
        extra_kwargs = {"role": {"required": False}}

    def get_url(self, invite: Invite) -> str:
        return invite_link(self.context["request"], invite)


@summaries(
    list="List the invitations",
    create="Make an invitation",
    retrieve="Read an invitation",
    destroy="Revoke an invitation",
)
class Invites(GMViewSet):
    serializer_class = InviteSerializer
    writes = Writes(remove=services.revoke)
    examples = {"create": {"role": "player", "days": 3}}

    def rows(self) -> QuerySet[Invite]:
        return access.invites(self.member)

    def add(self, fields: dict[str, Any]) -> Invite:
        return services.invite(self.member, **{"role": PLAYER, **fields})


class InvitationSerializer(serializers.Serializer):
    name = serializers.CharField(source="campaign.name", read_only=True, help_text="The campaign's.")
    role = serializers.CharField(read_only=True)
    expires_at = serializers.DateTimeField(read_only=True)
    present_role = serializers.SerializerMethodField(help_text="Of a caller who is a member, and keeps it.")

    def get_present_role(self, invite: Invite) -> str | None:
        member = access.member_already(account(self.context["request"]), invite)
        return member.role if member else None


class Invitation(RateLimitedView):
    serializer_class = InvitationSerializer

    @extend_schema(summary="See what an invitation is to")
    def get(self, request: Request, code: str) -> Response:
        return Response(self.get_serializer(access.open_invite(request, code)).data)


class Accept(RateLimitedView):
    serializer_class = CampaignSerializer

    @extend_schema(summary="Accept an invitation", request=None, responses=CampaignSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Joins the campaign, and answers with it. A member keeps their role."""
        member = services.accept(access.open_invite(request, code), account(request))
        return Response(CampaignSerializer(_campaign_of(member)).data)
