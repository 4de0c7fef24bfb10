from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api.base import GMViewSet, Writes
from campaign.api.fields import Id, ListOf, Name, Word
from campaign.api.filters import ByWords
from campaign.api.schema import summaries
from campaign.campaigns.shortcuts import no_such_row
from campaign.creatures.access import creatures
from campaign.encounters import access, display, services
from campaign.encounters.api import sides
from campaign.encounters.models import Encounter
from campaign.encounters.plans import Plan
from campaign.game import words
from campaign.game.errors import explain
from rules import RuleError, limits


class PlannedFoeSerializer(sides.FoeSerializer):
    class Meta(sides.FoeSerializer.Meta):
        fields = ["creature", *sides.FoeSerializer.Meta.fields, "pinned"]
        extra_kwargs = {"tier": {"required": False}}
        help_texts = {
            "creature": "Gives the name, tier and ranged ability, unless they are sent too.",
            "pinned": "The generator keeps it in every mix.",
        }


class PlannedFoesSerializer(sides.ConditionsSerializer):
    members = ListOf(PlannedFoeSerializer(), limits.MAX_ROWS, source="foes")

    def validate_members(self, foes: list[dict[str, Any]]) -> list[dict[str, Any]]:
        bestiary = creatures(self.context["member"]).in_bulk([foe.get("creature") or 0 for foe in foes])
        planned = (
            {foe.creature_id for foe in self.context["row"].foes.all()} if "row" in self.context else set()
        )
        filled, errors = [], {}
        for place, foe in enumerate(foes):
            if creature := bestiary.get(foe.get("creature")):
                foe = {"name": creature.shown_name, "tier": creature.tier, "ranged": creature.ranged, **foe}
            elif foe.get("creature") not in {None, *planned}:
                errors[str(place)] = {"creature": no_such_row().messages}
            if "tier" not in foe:
                errors.setdefault(str(place), {"tier": [explain(RuleError("tier_needed", "tier"))]})
            filled.append(foe)
        if errors:
            raise serializers.ValidationError(errors)
        return filled


class EncounterSerializer(sides.PlanSerializer, sides.AssessmentSerializer):
    """The party is the campaign's while `party.members` is null. A PATCH keeps a side's other keys."""

    foes = PlannedFoesSerializer(source="*", required=False)
    acknowledged = ListOf(Name(), help_text="Codes of warnings. Each returns when a band changes.")

    class Meta(sides.PlanSerializer.Meta):
        fields = ["id", "name", *sides.PlanSerializer.Meta.fields, "last_round", "gm_notes"]
        extra_kwargs = {"name": {"required": False}}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        sides.checked(Plan.of((vars(self.context["row"].plan()) if "row" in self.context else {}) | attrs))
        return attrs


class EncounterFilters(ByWords):
    purpose = Word(words.PURPOSES)
    role = Word(words.ROLES)
    adventure = Id(help_text="Those of its scenes.")
    creature = Id(help_text="Those that have it as a foe.")

    def by_adventure(self, rows: QuerySet[Encounter], adventure_id: int) -> QuerySet[Encounter]:
        return rows.filter(scene__adventure=adventure_id)

    def by_creature(self, rows: QuerySet[Encounter], creature_id: int) -> QuerySet[Encounter]:
        return rows.filter(foes__creature=creature_id).distinct()


@summaries(
    list="List the encounters, each with its difficulty",
    create="Plan an encounter",
    retrieve="Read an encounter, planned and now",
    partial_update="Change an encounter, or acknowledge its warnings",
    destroy="Delete an encounter",
)
class Encounters(GMViewSet):
    serializer_class = EncounterSerializer
    writes = Writes(remove=services.delete_encounter)
    filters = EncounterFilters
    examples = {
        "create": {
            "name": "The worms' nest",
            "foes": {"members": [{"name": "Moss worm", "tier": "challenging", "count": 3}]},
            "hint": "Slime on the walls",
        },
        "partial_update": {"foes": {"members": [{"creature": 1, "count": 2}], "terrain_percent": 10}},
    }

    def rows(self) -> QuerySet[Encounter]:
        return access.encounters(self.member)

    def shown(self, rows: Sequence[Encounter]) -> list[dict[str, Any]]:
        return [
            {
                "id": row.pk,
                **vars(row.plan()),
                **shown.as_dict(),
                "acknowledged": sorted(it.code for it in shown.warnings if it.acknowledged),
            }
            for row, shown in display.show_all(self.member.campaign, rows)
        ]

    def add(self, fields: dict[str, Any]) -> Encounter:
        encounter = services.create_encounter(self.member)
        self.change(encounter, fields)
        return encounter

    def change(self, row: Encounter, changes: dict[str, Any]) -> None:
        codes = changes.pop("acknowledged", None)
        before = set() if codes is None else self._acknowledged(row)
        services.change_encounter(self.member, row, changes)
        if codes is not None:
            # A code sent back as it was read must not silence a warning that this very change brought back.
            services.acknowledge(self.member, row, set(codes) - (before - self._acknowledged(row)))

    def _acknowledged(self, row: Encounter) -> set[str]:
        return set(self.shown([row])[0]["acknowledged"])
