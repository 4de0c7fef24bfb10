"""One change to several characters at once."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView
from campaign.api.fields import Id, ListOf, Number, Serializer, Word, YesNo
from campaign.campaigns.shortcuts import read_row
from campaign.characters.access import characters, saved_conditions
from campaign.characters.models import ROUNDS, Character
from campaign.game import words
from campaign.table.services.party import change_party
from rules import limits


class StrikeSerializer(Serializer):
    characters = ListOf(Id(), limits.MAX_ROWS, help_text="Left out, everyone who is present.")
    exhaustion = Word(
        words.EXHAUSTION, help_text="Set on those named. For everyone, only `none` lightens anyone."
    )
    collapsed = YesNo()
    condition = Word(words.CONDITIONS, help_text="One of the book's, to add.")
    saved_condition = Id(source="other", help_text="One of the campaign's, to add.")
    hidden = YesNo(help_text="Whether the condition is added in secret.")
    rounds = Number(ROUNDS, allow_null=True, help_text="How long the condition lasts.")
    until_encounter_ends = YesNo()
    clear = Word(words.CONDITIONS, help_text="One of the book's, to clear.")

    def validate_saved_condition(self, pk: int) -> dict[str, Any]:
        return read_row(pk, saved_conditions(self.context["member"])).facts()

    def validate_characters(self, ids: list[int]) -> list[Character]:
        return [read_row(pk, characters(self.context["member"])) for pk in dict.fromkeys(ids)]


class Strike(GMView):
    serializer_class = StrikeSerializer
    examples = {"post": {"condition": "partial_shock", "rounds": 2}}

    @extend_schema(summary="Exhaust, shock or relieve several characters", responses={204: None})
    def post(self, request: Request, campaign_id: int) -> Response:
        """It is one change in the history, and one undo takes it all back."""
        change_party(self.member, **self.read())
        return Response(status=status.HTTP_204_NO_CONTENT)
