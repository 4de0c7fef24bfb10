"""Everyone in a fight, and the turns."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView, ServiceViewSet
from campaign.api.fields import Id, ListOf, Name, Number, Serializer, Word, YesNo
from campaign.api.free_rows import CounterSerializer, StepSerializer
from campaign.api.schema import summaries
from campaign.campaigns.shortcuts import read_row
from campaign.characters.models import ROUNDS
from campaign.creatures.access import creatures
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.game.counters import named
from campaign.game.free_rows import COUNTER, MAX_FREE_ROWS
from campaign.table import access
from campaign.table.api.fights import GONE, FightSerializer, shown_fight
from campaign.table.api.throws import DiceWithSums
from campaign.table.line_up import MAX_CONDITIONS
from campaign.table.models import Fight
from campaign.table.roster import Roster, Row
from campaign.table.services import combatants, fights
from rules import limits


class HeadConditionSerializer(Serializer):
    name = Name(help_text="One of the book's, or a saved one, brings its effects.")
    rounds = Number(ROUNDS, default=None, allow_null=True)


class CombatantSerializer(Serializer):
    """A character, one head, or a horde. A character's other state changes on its sheet."""

    id = serializers.IntegerField(read_only=True)
    name = Name(required=False, help_text="With its number, if it has namesakes.")
    character = serializers.IntegerField(read_only=True, allow_null=True)
    creature = serializers.IntegerField(read_only=True, allow_null=True)
    tier = serializers.CharField(read_only=True, allow_null=True)
    count = serializers.IntegerField(read_only=True, help_text="Above 1 for a horde.")
    down = Number(GONE, help_text="How many of its heads.")
    fled = Number(GONE, help_text="How many of its heads.")
    seen = YesNo(help_text="Whether players see it. They always see a character that has a player.")
    acting = serializers.BooleanField(read_only=True)
    initiative = Number(COUNTER, allow_null=True, help_text="What `sort/` orders by.")
    place = Number(range(10_000), write_only=True, help_text="Moves it there in the order, from 0.")
    counters = ListOf(CounterSerializer(), MAX_FREE_ROWS)
    conditions = ListOf(HeadConditionSerializer(), MAX_CONDITIONS, help_text="A foe's alone.")


class NewFoeSerializer(Serializer):
    creature = Id(help_text="It gives the name, tier, ranged ability and counters.")
    name = Name(required=False)
    tier = Word(words.TIERS)
    count = Number(limits.HEADS)
    ranged = YesNo()
    seen = YesNo(source="revealed")

    def validate_creature(self, pk: int) -> Creature:
        return read_row(pk, creatures(self.context["member"]))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"creature", "tier"}:
            raise serializers.ValidationError({"tier": [_("This is needed.")]})
        return attrs


class InFight(GMView):
    @cached_property
    def fight(self) -> Fight:
        return get_object_or_404(access.fights(self.member), pk=self.kwargs["fight_id"])

    def roster(self) -> Roster:
        return Roster(self.fight, self.member.campaign)

    def described(self, row: Row) -> dict[str, Any]:
        head = row.combatant
        keys = ("id", "character", "creature", "count", "down", "fled", "initiative", "conditions")
        return {key: getattr(head, key) for key in keys} | {
            "name": row.name,
            "tier": row.foe and row.foe["tier"],
            "seen": row.seen,
            "acting": row.id == self.fight.turn,
            "counters": row.counters,
        }

    def combatant(self, combatant_id: int, code: int = status.HTTP_200_OK) -> Response:
        return Response(CombatantSerializer(self.described(self.roster().row(combatant_id))).data, code)


@summaries(
    list="List everyone in a fight, in turn order",
    create="Bring in reinforcements, and get the first of them",
    retrieve="Read a combatant",
    partial_update="Change a combatant",
    destroy="Take a foe out of the fight",
)
class Combatants(InFight, ServiceViewSet):
    serializer_class = CombatantSerializer
    examples = {
        "create": {"name": "Goblin", "tier": "routine", "count": 2},
        "partial_update": {"seen": True, "initiative": 14},
    }

    def listed(self) -> Sequence[Row]:
        return self.paginate_queryset(self.roster().rows) or []

    def shown(self, rows: Sequence[Row]) -> list[dict[str, Any]]:
        return [self.described(row) for row in rows]

    def get_object(self) -> Row:
        return self.roster().row(self.kwargs["id"])

    @extend_schema(request=NewFoeSerializer, responses={201: CombatantSerializer})
    def create(self, request: Request, **ids: int) -> Response:
        first = fights.reinforce(self.member, self.fight, self.read(NewFoeSerializer))
        return self.combatant(first, status.HTTP_201_CREATED)

    def partial_update(self, request: Request, **ids: int) -> Response:
        row, changes = self.get_object(), self.read()
        # A row that was read can be sent back whole.
        changes = {key: it for key, it in changes.items() if it != self.described(row).get(key, ...)}
        if "conditions" in changes:
            held = {it["name"]: it for it in row.combatant.conditions}
            changes["conditions"] = [
                (held.get(it["name"]) or combatants.condition_named(self.member, it["name"]))
                | ({"rounds": it["rounds"]} if it["rounds"] or it["name"] in held else {})
                for it in changes["conditions"]
            ]
        combatants.change(self.member, self.fight, row.id, changes)
        return self.combatant(row.id)

    def remove(self, row: Row) -> None:
        combatants.remove(self.member, self.fight, row.id)


class Count(InFight):
    serializer_class = StepSerializer
    examples = {"post": {"counter": "Arrows", "step": -1}}

    @extend_schema(summary="Step a combatant's counter up or down, or set it", responses=CounterSerializer)
    def post(self, request: Request, campaign_id: int, fight_id: int, combatant_id: int) -> Response:
        """A character's is its sheet's own counter."""
        self.roster().row(combatant_id)
        body = self.read()
        combatants.count(self.member, self.fight, combatant_id, body["counter"], body["step"])
        counter = named(self.roster().row(combatant_id).counters, body["counter"])
        return Response(CounterSerializer(counter).data)


class SplitSerializer(Serializer):
    count = Number(limits.HEADS, default=1, help_text="How many standing heads the new row gets.")


class Split(InFight):
    serializer_class = SplitSerializer
    examples = {"post": {"count": 1}}

    @extend_schema(summary="Split a new row off a horde", responses={201: CombatantSerializer})
    def post(self, request: Request, campaign_id: int, fight_id: int, combatant_id: int) -> Response:
        part = combatants.split(self.member, self.fight, combatant_id, self.read()["count"])
        return self.combatant(part, status.HTTP_201_CREATED)


class NextTurn(InFight):
    @extend_schema(summary="Pass the turn", request=None, responses=FightSerializer)
    def post(self, request: Request, campaign_id: int, fight_id: int) -> Response:
        """Skips whoever is down, fled, collapsed or away. Passing the last row begins the next round."""
        combatants.pass_turn(self.member, self.fight)
        return Response(FightSerializer(shown_fight(self, self.fight)).data)


class SortSerializer(Serializer):
    dice = DiceWithSums(required=False, help_text="Thrown for each row that has no `initiative`.")
    lowest_first = YesNo(default=False)


class Sort(InFight):
    serializer_class = SortSerializer
    examples = {"post": {"dice": "d20"}}

    @extend_schema(summary="Order the turns by each combatant's number", responses=FightSerializer)
    def post(self, request: Request, campaign_id: int, fight_id: int) -> Response:
        combatants.sort(self.member, self.fight, {}, **self.read())
        return Response(FightSerializer(shown_fight(self, self.fight)).data)
