"""Adventures and their scenes."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.adventures import access, services
from campaign.adventures.glance import WhatIf, glance
from campaign.adventures.models import MAX_SCENES, MAX_TREASURE, STATUSES, Adventure, Scene
from campaign.api.base import GMView, GMViewSet, Writes
from campaign.api.fields import Id, ListOf, Number, Related, Serializer, Word, YesNo
from campaign.api.filters import ByWords
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.shortcuts import no_such_row, read_row
from campaign.encounters.access import encounters
from campaign.encounters.api.sides import AssessmentSerializer
from campaign.encounters.assessment import party_by_id
from campaign.game import words
from campaign.items.access import items
from campaign.items.models import Item
from campaign.pictures.fields import PictureIds


class AdventureSerializer(ModelSerializer):
    scenes = serializers.SerializerMethodField(help_text="In order.")

    class Meta:
        model = Adventure
        exclude = ["campaign"]

    def get_scenes(self, adventure: Adventure) -> list[int]:
        return [scene.pk for scene in adventure.scenes.all()]


class AdventureFilters(ByWords):
    status = Word(STATUSES)
    archived = YesNo()


@summaries(
    list="List the adventures",
    create="Make an adventure",
    retrieve="Read an adventure",
    partial_update="Change, archive or restore an adventure",
    destroy="Delete an adventure with its scenes",
)
class Adventures(GMViewSet):
    serializer_class = AdventureSerializer
    writes = Writes(add=services.create_adventure, change=services.change_adventure, remove=services.delete)
    filters = AdventureFilters
    examples = {
        "create": {"name": "Under the moss", "level": "normal"},
        "partial_update": {"status": "ready"},
    }

    def rows(self) -> QuerySet[Adventure]:
        return access.adventures(self.member).prefetch_related("scenes")


class SceneSerializer(ModelSerializer):
    adventure = serializers.IntegerField(read_only=True)
    position = Number(range(1, MAX_SCENES + 1), help_text="From 1. Setting it moves the scene.")
    encounter = Related(encounters, allow_null=True)
    treasure = ListOf(Id(), MAX_TREASURE, help_text="Its magic items. The scene's `treasure/` has all.")
    pictures = PictureIds()
    checks = serializers.ListField(child=serializers.IntegerField(), read_only=True)
    run_acknowledged = YesNo(write_only=True, help_text="Acknowledges `hard_fights_in_a_row` at this scene.")

    class Meta:
        model = Scene
        exclude = ["search_text", "acknowledged_run"]
        extra_kwargs = {"name": {"required": False}}
        help_texts = {
            "read_aloud": "Markdown.",
            "gm_notes": "Markdown.",
            "chapter": "The name of a chapter that starts at this scene.",
            "played": "Moving on at the table sets it. The adventure's status follows.",
        }

    def validate_treasure(self, item_ids: list[int]) -> list[Item]:
        known = items(self.context["member"]).in_bulk(item_ids)
        if scene := self.context.get("row"):
            known |= {row.item_id: row.item for row in scene.treasure.all() if row.item}
        if not known.keys() >= set(item_ids):
            raise no_such_row()
        return [known[item_id] for item_id in item_ids]


def scene_data(scene: Scene) -> dict[str, Any]:
    return vars(scene) | {
        "adventure": scene.adventure_id,
        "encounter": scene.encounter_id,
        "treasure": [row.item_id for row in scene.treasure.all() if row.item_id],
        "pictures": scene.pictures.all(),
        "checks": [check.pk for check in scene.checks.all()],
    }


class SceneFilters(ByWords):
    encounter = Id()
    item = Id(help_text="Those that have it as treasure.")

    def by_item(self, rows: QuerySet[Scene], item_id: int) -> QuerySet[Scene]:
        return rows.filter(treasure__item=item_id).distinct()


@summaries(
    list="List an adventure's scenes in order",
    create="Add a scene",
    retrieve="Read a scene",
    partial_update="Change or move a scene",
    destroy="Delete a scene",
)
class Scenes(GMViewSet):
    serializer_class = SceneSerializer
    writes = Writes(remove=services.delete_scene)
    filters = SceneFilters
    examples = {
        "create": {"name": "The pool", "read_aloud": "The water is *still*.", "treasure": [1]},
        "partial_update": {"position": 1, "encounter": 1},
    }

    def adventure(self) -> Adventure:
        return access.adventure(self.member, self.kwargs["adventure_id"])

    def rows(self) -> QuerySet[Scene]:
        return access.with_contents(self.adventure().scenes.all())

    def shown(self, rows: Sequence[Scene]) -> list[dict[str, Any]]:
        return [scene_data(scene) for scene in rows]

    def add(self, fields: dict[str, Any]) -> Scene:
        scene = services.add_scene(self.member, self.adventure())
        self.change(scene, fields)
        return scene

    def change(self, row: Scene, changes: dict[str, Any]) -> None:
        acknowledged = changes.pop("run_acknowledged", None)
        services.change_scene(self.member, row, changes)
        if acknowledged is not None:
            services.acknowledge_run(self.member, row, acknowledged)


class WhatIfSerializer(Serializer):
    exhaustion = Word(words.EXHAUSTION, allow_null=True)
    from_scene = Id(allow_null=True, help_text="The first scene by default.")
    tired = ListOf(Id(), help_text="Characters; everyone by default.")
    away = ListOf(Id(), help_text="Characters.")

    def validate_from_scene(self, scene_id: int | None) -> int:
        return 0 if scene_id is None else int(read_row(scene_id, self.context["scenes"]).position)

    def validate_tired(self, character_ids: list[int]) -> list[int]:
        if not self.context["party"].keys() >= set(character_ids):
            raise no_such_row()
        return character_ids

    validate_away = validate_tired


class SceneFightSerializer(AssessmentSerializer):
    scene = serializers.IntegerField()
    name = serializers.CharField()
    encounter = serializers.IntegerField()


class GlanceSerializer(serializers.Serializer):
    supposed = serializers.BooleanField(help_text="If so, each `now` is the supposition, and no forecast.")
    fights = SceneFightSerializer(many=True)


@summaries(get="An adventure's fights in order", post="The same under a supposition, which changes nothing")
class Glance(GMView):
    serializer_class = WhatIfSerializer
    only_reads = True
    examples = {"post": {"exhaustion": "medium", "away": [1]}}

    @extend_schema(responses=GlanceSerializer)
    def get(self, request: Request, campaign_id: int, adventure_id: int) -> Response:
        return self.post(request, campaign_id, adventure_id)

    @extend_schema(responses=GlanceSerializer)
    def post(self, request: Request, campaign_id: int, adventure_id: int) -> Response:
        scenes = get_object_or_404(access.adventures(self.member), pk=adventure_id).scenes.all()
        party = party_by_id(self.member.campaign)
        body = self.read(scenes=scenes, party=party)
        what_if = WhatIf(from_position=body.pop("from_scene", 0), **body)
        fights = [
            row.shown.as_dict()
            | {
                "scene": row.scene.pk,
                "name": row.scene.name,
                "encounter": row.scene.encounter_id,
                "warnings": row.warnings,
            }
            for row in glance(self.member.campaign, party, list(access.with_contents(scenes)), what_if)
            if row.shown
        ]
        return Response(GlanceSerializer({"supposed": bool(what_if), "fights": fights}).data)
