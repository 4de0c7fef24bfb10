"""Duplicating an adventure, a scene, an encounter, an item or a creature."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures import access, copies
from campaign.adventures.models import Adventure
from campaign.api.base import InCampaign
from campaign.api.fields import Id, Serializer
from campaign.campaigns.access import as_gm_of, campaigns_run_by
from campaign.campaigns.models import Member
from campaign.catalogues.entries import copy_for
from campaign.core.policies import Policy
from campaign.core.reading import read_row
from campaign.creatures.access import creatures
from campaign.encounters.access import encounter
from campaign.items.access import items


class IntoCampaignSerializer(Serializer):
    campaign = Id(help_text="One that the caller runs; this one by default.")

    def validate_campaign(self, campaign_id: int) -> Member:
        user = self.context["member"].user
        return as_gm_of(user, read_row(campaign_id, campaigns_run_by(user)).pk)


class IntoAdventureSerializer(Serializer):
    adventure = Id(help_text="In any campaign that the caller runs; the scene's own by default.")

    def validate_adventure(self, adventure_id: int) -> Adventure:
        return read_row(adventure_id, access.adventures_run_by(self.context["member"].user))


class MadeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    campaign = serializers.IntegerField()


def _made(row: Any, target: Member) -> Response:
    return Response({"id": row.pk, "campaign": target.campaign_id}, status.HTTP_201_CREATED)


class CopyAdventure(InCampaign):
    policy = Policy.GM
    serializer_class = IntoCampaignSerializer

    @extend_schema(summary="Duplicate an adventure", responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, adventure_id: int) -> Response:
        row, target = access.adventure(self.member, adventure_id), self.read().get("campaign", self.member)
        return _made(copies.copy_adventure(target, row), target)


class CopyEncounter(InCampaign):
    policy = Policy.GM
    serializer_class = IntoCampaignSerializer

    @extend_schema(summary="Duplicate an encounter", responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, encounter_id: int) -> Response:
        row, target = encounter(self.member, encounter_id), self.read().get("campaign", self.member)
        return _made(copies.copy_encounter(target, row), target)


class CopyScene(InCampaign):
    policy = Policy.GM
    serializer_class = IntoAdventureSerializer

    @extend_schema(summary="Duplicate a scene", responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, adventure_id: int, scene_id: int) -> Response:
        scene = get_object_or_404(access.scenes(self.member), pk=scene_id, adventure_id=adventure_id)
        adventure = self.read().get("adventure", scene.adventure)
        target = as_gm_of(self.member.user, adventure.campaign_id)
        return _made(copies.copy_scene(target, scene, adventure), target)


class CopyItem(InCampaign):
    policy = Policy.GM

    @extend_schema(
        summary="Make the campaign's own copy of an item", request=None, responses={201: MadeSerializer}
    )
    def post(self, request: Request, campaign_id: int, item_id: int) -> Response:
        return _made(copy_for(self.member, get_object_or_404(items(self.member), pk=item_id)), self.member)


class CopyCreature(InCampaign):
    policy = Policy.GM

    @extend_schema(
        summary="Make the campaign's own copy of a creature", request=None, responses={201: MadeSerializer}
    )
    def post(self, request: Request, campaign_id: int, creature_id: int) -> Response:
        return _made(
            copy_for(self.member, get_object_or_404(creatures(self.member), pk=creature_id)), self.member
        )
