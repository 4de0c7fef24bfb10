"""Calling for rolls, and answering."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures.access import checks
from campaign.api.base import GMView, ServiceViewSet, Writes
from campaign.api.fields import Dice, Id, ListOf, Name, Number, Related, Serializer, YesNo
from campaign.api.filters import INNER_ROW_BYTES, Filters
from campaign.api.schema import summaries
from campaign.campaigns.services import require_gm
from campaign.campaigns.shortcuts import read_row
from campaign.characters import sheets
from campaign.characters.access import character, characters
from campaign.characters.api.rolls import EXAMPLE_CHECK, CheckSerializer, RatingSerializer, WithConsequence
from campaign.characters.models import Character
from campaign.characters.stored_checks import terms_for
from campaign.game.dice import TOTALS
from campaign.table import access, log
from campaign.table.api.roll_log import LoggedRollSerializer, RollLog
from campaign.table.models import Roll, RollCall
from campaign.table.services import rolls
from rules import limits


class TurnSerializer(serializers.Serializer):
    character = serializers.IntegerField()
    waiting = serializers.BooleanField()
    rating = RatingSerializer(
        source="shown", allow_null=True, help_text="While the character has yet to roll."
    )
    roll = LoggedRollSerializer(source="latest", allow_null=True)


class Failed(serializers.ListField):
    child = serializers.IntegerField()

    def to_representation(self, rolls: Any) -> list[int]:
        return [roll.character_id for roll in rolls]


class ConsequenceSerializer(serializers.Serializer):
    """The characters who failed."""

    due = Failed(help_text="Not yet given the condition.")
    given = Failed()
    held = Failed(help_text="It waits for their verdict.")
    blind = Failed(help_text="It waits, unless it is given `secretly`.")
    dismissed = serializers.BooleanField()


class RollCallSerializer(WithConsequence):
    """A player gets only their own characters, and of a blind call only its kind, attributes and skill."""

    id = serializers.IntegerField(read_only=True)
    name = Name(required=False)
    prepared = Related(
        checks, write_only=True, help_text="A prepared check. Whatever else is sent overrides it."
    )
    check = CheckSerializer(required=False, help_text="Needed, unless `prepared` is sent.")
    dice = Dice(
        required=False,
        allow_null=True,
        help_text="As `check`. Null only in what a player reads of a blind call.",
    )
    characters = ListOf(Id(), limits.MAX_ROWS, help_text="Left out, everyone who is present and standing.")
    blind = YesNo()
    hold = YesNo(allow_null=True, help_text="Whether the GM holds its verdicts. Null for a player.")
    open = serializers.BooleanField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    cancelled_at = serializers.DateTimeField(read_only=True, allow_null=True)
    turns = TurnSerializer(many=True, read_only=True)
    consequence = ConsequenceSerializer(read_only=True, allow_null=True, help_text="Null for a player.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "prepared" not in attrs and (missing := [it for it in ("check", "dice") if it not in attrs]):
            raise serializers.ValidationError(
                {it: [self.fields[it].error_messages["required"]] for it in missing}, "required"
            )
        return attrs

    def validate_dice(self, dice: Any) -> Any:
        return dice or self.fields["dice"].fail("null")

    def validate_hold(self, hold: bool | None) -> bool:
        return bool(hold)

    def validate_characters(self, ids: list[int]) -> list[Character]:
        return [read_row(pk, characters(self.context["member"])) for pk in dict.fromkeys(ids)]


class CallFilters(Filters):
    open = YesNo(help_text="Whether it waits for a roll. For a player, only their own rolls count.")

    def by_open(self, rows: QuerySet[RollCall], wanted: bool) -> QuerySet[RollCall]:
        waits = access.waits(self.context["member"])
        return rows.filter(waits if wanted else ~waits)


@summaries(
    list="List the calls for rolls, newest first",
    create="Call for a roll",
    retrieve="Read a call",
    destroy="Cancel a call",
)
class RollCalls(ServiceViewSet):
    serializer_class = RollCallSerializer
    writes = Writes(add=rolls.call_for, remove=rolls.cancel)
    filters = CallFilters
    examples = {
        "list": {"open": True},
        "create": {"check": EXAMPLE_CHECK, "dice": "3d12", "characters": [1], "blind": False},
    }

    def rows(self) -> QuerySet[RollCall]:
        return access.roll_calls(self.member).reverse()

    def read(self, serializer: Any = None, **context: Any) -> dict[str, Any]:
        require_gm(self.member)
        skills, tags = terms_for(self.member.campaign, None)
        return super().read(serializer, skills=skills, tags=tags, **context)

    def row_bytes(self) -> Any:
        own = None if self.member.is_gm else Q(characters__player=self.member)
        return Count("characters", filter=own) * INNER_ROW_BYTES

    def shown(self, rows: Sequence[RollCall]) -> list[log.Call]:
        known = sheets.sheets(self.member, pk__in={it.pk for row in rows for it in row.characters.all()})
        return [log.known_call(self.member, row, known) for row in rows]


class GivingSerializer(Serializer):
    secretly = YesNo(help_text="Gives it as a hidden condition, and so also after a blind roll.")


class OnCall(GMView):
    def answer(self, call_id: int) -> Response:
        call = access.roll_call(self.member, call_id)
        known = sheets.sheets(self.member, pk__in=[it.pk for it in call.characters.all()])
        return Response(RollCallSerializer(log.known_call(self.member, call, known)).data)


class GiveConsequence(OnCall):
    serializer_class = GivingSerializer
    examples = {"post": {"secretly": False}}

    @extend_schema(summary="Give the check's condition to those who failed", responses=RollCallSerializer)
    def post(self, request: Request, campaign_id: int, call_id: int) -> Response:
        """It is one change in the history. A repeat gives no second one."""
        rolls.give_consequence(self.member, access.roll_call(self.member, call_id), **self.read())
        return self.answer(call_id)


class Dismiss(OnCall):
    @extend_schema(summary="Take a call off the GM's screen", request=None, responses=RollCallSerializer)
    def post(self, request: Request, campaign_id: int, call_id: int) -> Response:
        rolls.dismiss(self.member, access.roll_call(self.member, call_id))
        return self.answer(call_id)


class AnswerSerializer(Serializer):
    character = Id(required=True)
    total = Number(TOTALS, allow_null=True, help_text="Of real dice. Left out, the server rolls.")


@summaries(list="List the rolls made for a call")
class CallRolls(RollLog):
    serializer_class = AnswerSerializer
    examples = {"create": {"character": 1, "total": 19}}

    def rows(self) -> QuerySet[Roll]:
        return super().rows().filter(call=access.roll_call(self.member, self.kwargs["call_id"]))

    @extend_schema(
        summary="Roll for a call", responses={201: LoggedRollSerializer, 200: LoggedRollSerializer}
    )
    def create(self, request: Request, **ids: int) -> Response:
        """A repeat makes no second roll: it answers 200 with the first."""
        call, body = access.roll_call(self.member, ids["call_id"]), self.read()
        return self.rolled(*rolls.roll(self.member, call, body["character"], body.get("total")))


class OwnRollSerializer(Serializer):
    name = Name(required=False)
    check = CheckSerializer()
    dice = Dice()
    total = Number(TOTALS, allow_null=True, help_text="Of real dice. Left out, the server rolls.")
    key = Name(required=False, max_length=50, help_text="Sending the same key again makes no second roll.")


@summaries(list="List a character's rolls")
class OwnRolls(RollLog):
    serializer_class = OwnRollSerializer
    examples = {"create": {"check": EXAMPLE_CHECK, "dice": "3d12", "key": "first dodge"}}

    def rows(self) -> QuerySet[Roll]:
        return super().rows().filter(character=character(self.member, self.kwargs["character_id"]))

    @extend_schema(
        summary="Roll with no call", responses={201: LoggedRollSerializer, 200: LoggedRollSerializer}
    )
    def create(self, request: Request, **ids: int) -> Response:
        roller = sheets.load(self.member, ids["character_id"])
        sheet = sheets.sheet_of(roller, self.member.campaign, secrets=self.member.is_gm)
        body = self.read(skills=sheet.skill_terms, tags=sheet.tag_terms)
        return self.rolled(*rolls.roll_alone(self.member, roller, **body))
