"""The book's checks as a campaign rolls them, and the skills that the site suggests for them."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.api.base import GMView, InCampaign
from campaign.api.fields import ListOf, Serializer, Term, Word
from campaign.api.schema import summaries
from campaign.campaigns.services import require_gm
from campaign.characters import check_names, ready_made
from campaign.items.api import known_names


class ReadyMadeSerializer(Serializer):
    key = serializers.CharField(read_only=True)
    name = serializers.CharField(read_only=True)
    kind = serializers.CharField(
        read_only=True, help_text="With a skill, an attribute check is a skill check."
    )
    attributes = serializers.ListField(child=serializers.CharField(), read_only=True)
    skill = Term(required=False, allow_null=True, help_text="One of the campaign's, or null for none.")
    tags = ListOf(Term(), help_text="All of its tags, the book's included.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        campaign = self.context["member"].campaign
        if attrs.get("skill"):
            [attrs["skill"]] = known_names("skill", [attrs["skill"]], campaign.skill_terms())
        if "tags" in attrs:
            attrs["tags"] = known_names("tags", attrs["tags"], campaign.tag_terms())
        return attrs


def _shown(key: str, check: rules.Check) -> dict[str, Any]:
    roll = {"kind": check.kind, "attributes": check.attributes, "skill": check.skill}
    return {"key": key, "name": check_names.READY_MADE[key], **roll, "tags": sorted(check.tags)}


class ReadyMadeChecks(InCampaign):
    serializer_class = ReadyMadeSerializer

    @extend_schema(
        summary="List the ready-made checks",
        operation_id="campaigns_ready_made_list",
        responses=ReadyMadeSerializer(many=True),
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        checks = [_shown(*it) for it in ready_made.ready_made(self.member.campaign).items()]
        return self.get_paginated_response(
            ReadyMadeSerializer(self.paginate_queryset(checks), many=True).data
        )


@summaries(
    get="Read a ready-made check",
    patch="Tie a ready-made check to a skill, or change its tags",
    delete="Put a ready-made check back as the book has it",
)
class ReadyMadeCheck(InCampaign):
    serializer_class = ReadyMadeSerializer
    examples = {"patch": {"skill": "athletics"}}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if kwargs["key"] not in rules.READY_MADE:
            raise Http404

    def get(self, request: Request, campaign_id: int, key: str) -> Response:
        return Response(
            ReadyMadeSerializer(_shown(key, ready_made.ready_made(self.member.campaign)[key])).data
        )

    def patch(self, request: Request, campaign_id: int, key: str) -> Response:
        require_gm(self.member)
        ready_made.tie(self.member, key, self.read())
        return self.get(request, campaign_id, key)

    def delete(self, request: Request, campaign_id: int, key: str) -> Response:
        ready_made.untie(self.member, key)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SuggestedSkillSerializer(Serializer):
    key = Word(ready_made.SUGGESTED, required=True)
    name = serializers.CharField(read_only=True)
    checks = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="The ready-made checks that adding it ties. They become crude for whoever lacks the skill.",
    )


class SuggestedSkills(GMView):
    serializer_class = SuggestedSkillSerializer
    examples = {"post": {"key": "ciphers"}}

    @extend_schema(
        summary="List the skills that the site suggests", responses=SuggestedSkillSerializer(many=True)
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """They are the site's own idea: the book names only Athletics."""
        rows = self.paginate_queryset(list(ready_made.suggestions(self.member.campaign).values()))
        return self.get_paginated_response(SuggestedSkillSerializer(rows, many=True).data)

    @extend_schema(summary="Add a suggested skill, and tie its checks")
    def post(self, request: Request, campaign_id: int) -> Response:
        return Response(
            SuggestedSkillSerializer(ready_made.add_suggested(self.member, self.read()["key"])).data
        )
