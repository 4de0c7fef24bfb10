"""Duplicating an adventure, a scene or an encounter."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures import access
from campaign.adventures.models import Adventure
from campaign.adventures.services import copies
from campaign.api.base import GMView
from campaign.api.fields import Id, Serializer
from campaign.campaigns.access import as_gm_of, campaigns_run_by
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.catalogues.api import MadeSerializer, made
from campaign.encounters.access import encounter


class IntoCampaignSerializer(Serializer):
    campaign = Id(help_text="One that the caller runs; this one by default.")

    def validate_campaign(self, campaign_id: int) -> Member:
        user = self.context["member"].user
        return as_gm_of(user, read_row(campaign_id, campaigns_run_by(user)).pk)


class IntoAdventureSerializer(Serializer):
    adventure = Id(help_text="In any campaign that the caller runs; the scene's own by default.")

    def validate_adventure(self, adventure_id: int) -> Adventure:
        return read_row(adventure_id, access.adventures_run_by(self.context["member"].user))


class CopyAdventure(GMView):
    serializer_class = IntoCampaignSerializer
    examples = {"post": {"campaign": 1}}

    @extend_schema(summary="Duplicate an adventure", responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, adventure_id: int) -> Response:
        row, target = access.adventure(self.member, adventure_id), self.read().get("campaign", self.member)
        return made(copies.copy_adventure(target, row), target)


class CopyEncounter(GMView):
    serializer_class = IntoCampaignSerializer
    examples = {"post": {"campaign": 1}}

    @extend_schema(summary="Duplicate an encounter", responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, encounter_id: int) -> Response:
        row, target = encounter(self.member, encounter_id), self.read().get("campaign", self.member)
        return made(copies.copy_encounter(target, row), target)


class CopyScene(GMView):
    serializer_class = IntoAdventureSerializer
    examples = {"post": {"adventure": 1}}

    @extend_schema(summary="Duplicate a scene", responses={201: MadeSerializer})
    def post(self, request: Request, campaign_id: int, adventure_id: int, scene_id: int) -> Response:
        scene = get_object_or_404(access.scenes(self.member), pk=scene_id, adventure_id=adventure_id)
        adventure = self.read().get("adventure", scene.adventure)
        target = as_gm_of(self.member.user, adventure.campaign_id)
        return made(copies.copy_scene(target, scene, adventure), target)
