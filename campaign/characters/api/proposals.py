from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView
from campaign.api.fields import Number, Serializer, Term, YesNo
from campaign.characters import access, services
from rules import limits


class ProposedSkillSerializer(Serializer):
    name = Term()
    rank = Number(limits.RANK, default=0)


class ProposalAnswerSerializer(Serializer):
    skill = Term(help_text="One of the sheet's `proposed_skills`.")
    accept = YesNo(default=True)


class AnswerProposal(GMView):
    serializer_class = ProposalAnswerSerializer
    examples = {"post": {"skill": "athletics", "accept": True}}

    @extend_schema(summary="Accept or decline a proposed skill", responses={204: None})
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Accepting adds it to the campaign's list, and gives the character its rank."""
        character, body = access.character(self.member, character_id), self.read()
        services.answer_proposal(self.member, character, body["skill"], accept=body["accept"])
        return Response(status=status.HTTP_204_NO_CONTENT)
