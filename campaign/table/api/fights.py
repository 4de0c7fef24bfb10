"""The running encounter, the record of past ones, and what stands before the players."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.forms.models import model_to_dict
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures.access import scenes
from campaign.api.base import GMView, GMViewSet, InCampaign, Writes
from campaign.api.fields import Id, ListOf, Name, Number, Related, Serializer, Text, Word, YesNo
from campaign.api.filters import Filters
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.services import require_gm
from campaign.characters.access import characters
from campaign.characters.api.rolls import WarningSerializer
from campaign.encounters.access import encounters
from campaign.encounters.api.sides import BalanceSerializer, ConditionsSerializer, PartyConditionsSerializer
from campaign.encounters.display import ShownAssessment
from campaign.encounters.models import SIDE_COLUMNS, Foe
from campaign.game import words
from campaign.game.free_rows import COUNTER
from campaign.items.access import items
from campaign.table import access
from campaign.table.foes import seen_fight
from campaign.table.models import OUTCOMES, Fight
from campaign.table.services import fights, shown_text
from rules import limits

GONE = range(limits.HEADS.stop)


class FightFoeSerializer(ModelSerializer):
    down = Number(GONE)
    fled = Number(GONE)
    revealed = YesNo(help_text="Whether players see the row's name and heads.")

    class Meta:
        model = Foe
        fields = ["name", "tier", "count", "ranged", "exhaustion"]


class OrderRowSerializer(Serializer):
    name = Name()
    value = Number(COUNTER, default=0)


class FightSerializer(ModelSerializer):
    """It works on a copy of the plan. `planned`, `now` and `warnings` are null once it has ended."""

    encounter = Related(
        encounters, allow_null=True, help_text="The plan to start. Left out, the fight is unplanned."
    )
    foes = ListOf(FightFoeSerializer(), limits.MAX_ROWS)
    party = PartyConditionsSerializer(source="*", required=False, help_text="Its outside conditions now.")
    foes_side = ConditionsSerializer(source="*", required=False, help_text="The same, for the foes.")
    turn = Id(allow_null=True, help_text="The combatant who acts. Null before the first turn.")
    rounds_left = serializers.IntegerField(read_only=True, allow_null=True)
    order = ListOf(OrderRowSerializer(), fights.MAX_ORDER)
    planned = BalanceSerializer(read_only=True, allow_null=True)
    now = BalanceSerializer(read_only=True, allow_null=True)
    warnings = WarningSerializer(many=True, read_only=True, allow_null=True)

    class Meta:
        model = Fight
        exclude = ["campaign", "combatants", "last_combatant", "seen_turn", "plan", "outside", "collapsed"]
        read_only_fields = ["planned_band", "start_band", "outcome", "counts", "notes"]
        extra_kwargs = {"name": {"required": False}}
        help_texts = {
            "round": "Each round that passes counts down the conditions that last for rounds.",
            "last_round": "Where a fight to survive ends.",
            "outcome": "Null while it runs.",
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        outside = {name: attrs.pop(name) for name in SIDE_COLUMNS if name in attrs}
        return attrs | {"outside": outside} if outside else attrs


class FightFilters(Filters):
    running = YesNo()
    outcome = Word(OUTCOMES)
    encounter = Id()

    def by_running(self, rows: QuerySet[Fight], running: bool) -> QuerySet[Fight]:
        return rows.filter(outcome="") if running else rows.exclude(outcome="")


def shown_fight(view: InCampaign, fight: Fight) -> dict[str, Any]:
    record = model_to_dict(fight) | {name: getattr(fight, name) for name in ("started_at", "rounds_left")}
    record |= fight.conditions
    record |= {name: record[name] or None for name in ("planned_band", "start_band", "outcome")}
    if fight.outcome:
        return record
    return record | ShownAssessment(fights.assess(view.member.campaign, fight)).as_dict()


@summaries(
    list="List the encounters that were played, the running one first",
    create="Start an encounter",
    retrieve="Read a played encounter",
    partial_update="Change the running encounter",
    destroy="Delete the record of an encounter",
)
class Fights(GMViewSet):
    serializer_class = FightSerializer
    writes = Writes(add=fights.start, change=fights.change, remove=fights.delete)
    filters = FightFilters
    examples = {
        "create": {"encounter": 1},
        "partial_update": {"round": 2, "foes": [{"tier": "challenging", "count": 3, "down": 1}]},
    }

    def rows(self) -> QuerySet[Fight]:
        return access.fights(self.member)

    def shown(self, rows: Sequence[Fight]) -> list[dict[str, Any]]:
        return [shown_fight(self, row) for row in rows]


class TiredSerializer(Serializer):
    character = Related(characters, required=True)
    exhaustion = Word(words.EXHAUSTION, required=True)


class ShareSerializer(Serializer):
    character = Related(characters, required=True)
    item = Related(items, required=True)
    identified = YesNo(default=True)


class EndingSerializer(ModelSerializer):
    tired = ListOf(TiredSerializer(), limits.MAX_ROWS)
    shares = ListOf(ShareSerializer(), limits.MAX_ROWS, help_text="The treasure, handed out.")

    class Meta:
        model = Fight
        fields = ["outcome", "round", "counts", "notes"]
        extra_kwargs = {"outcome": {"required": True}}
        help_texts = {"round": "How many rounds it took.", "counts": "Whether it counts toward exhaustion."}


class EndFight(GMView):
    serializer_class = EndingSerializer
    examples = {
        "post": {
            "outcome": "won",
            "tired": [{"character": 1, "exhaustion": "light"}],
            "shares": [{"character": 1, "item": 1}],
        }
    }

    @extend_schema(summary="End the running encounter", responses=FightSerializer)
    def post(self, request: Request, campaign_id: int, fight_id: int) -> Response:
        fight, body = get_object_or_404(access.fights(self.member), pk=fight_id), self.read()
        exhaustion = {row["character"]: row["exhaustion"] for row in body.pop("tired", ())}
        treasure = [(row["character"], row["item"], row["identified"]) for row in body.pop("shares", ())]
        fights.end(self.member, fight, exhaustion=exhaustion, treasure=treasure, **body)
        return Response(FightSerializer(shown_fight(self, fight)).data)


class SeenFoeSerializer(serializers.Serializer):
    name = serializers.CharField()
    standing = serializers.IntegerField()
    down = serializers.IntegerField()
    fled = serializers.IntegerField()


class SeenHeadSerializer(SeenFoeSerializer):
    count = serializers.IntegerField(help_text="Above 1 for a horde.")


class SeenTurnSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    name = serializers.CharField()
    character = serializers.IntegerField(allow_null=True)


class StageSerializer(Serializer):
    scene = Related(scenes, allow_null=True, help_text="The current scene. Always null for a player.")
    shown_text = Text(help_text="Markdown that all the players see. It stays in their journal.")
    foes = SeenFoeSerializer(many=True, read_only=True, help_text="Those that the GM has revealed.")
    heads = SeenHeadSerializer(many=True, read_only=True, help_text="The same, one by one.")
    turn = SeenTurnSerializer(read_only=True, allow_null=True, help_text="Among those whom players see.")


@summaries(get="What stands before the players", patch="Go to a scene, or show the players a text")
class Stage(InCampaign):
    serializer_class = StageSerializer
    examples = {"patch": {"scene": 1, "shown_text": "The door is **locked**."}}

    def get(self, request: Request, campaign_id: int) -> Response:
        stage, seen = access.stage(self.member), vars(seen_fight(self.member.campaign))
        text = shown_text.now(self.member, stage)
        return Response(StageSerializer({"scene": stage.scene_id, "shown_text": text, **seen}).data)

    def patch(self, request: Request, campaign_id: int) -> Response:
        require_gm(self.member)
        fights.set_stage(self.member, self.read())
        return self.get(request, campaign_id)
