"""Renaming a skill or a tag. A campaign's PATCH adds and removes them."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView
from campaign.api.fields import Serializer, Term
from campaign.api.schema import summaries
from campaign.core.vocabulary import Terms
from campaign.table.services import terms


class RenameSerializer(Serializer):
    old_name = Term(help_text="One of the campaign's own. A built-in one keeps its name.")
    name = Term()

    def validate_old_name(self, name: str) -> str:
        kind = self.context["kind"]
        if terms.BUILT_IN[kind].find(name):
            raise serializers.ValidationError(_("A built-in skill or tag cannot be renamed."))
        return Terms(terms.BUILT_IN[kind], getattr(self.context["member"].campaign, kind)).read(name)


class Rename(GMView):
    serializer_class = RenameSerializer
    part = "Campaigns"
    kind: str

    @extend_schema(responses={204: None})
    def post(self, request: Request, campaign_id: int) -> Response:
        kind, body = self.kind, self.read(kind=self.kind)
        rows: list[dict[str, Any]] = [
            {"was": name, "name": body["name"] if name == body["old_name"] else name}
            for name in terms.own_terms(self.member, kind)
        ]
        terms.require_renamable(self.member, kind, rows, "name")
        terms.set_terms(self.member, kind, rows)
        return Response(status=status.HTTP_204_NO_CONTENT)


@summaries(post="Rename a skill wherever it is used")
class RenameSkill(Rename):
    kind = "skills"
    examples = {"post": {"old_name": "Stealth", "name": "Sneaking"}}


@summaries(post="Rename a tag wherever it is used")
class RenameTag(Rename):
    kind = "tags"
    examples = {"post": {"old_name": "Cold", "name": "Frost"}}
