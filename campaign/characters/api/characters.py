from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Least
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from campaign.api.base import InCampaign, ServiceViewSet, Writes
from campaign.api.fields import Id, ListOf, Name, Scores, YesNo
from campaign.api.filters import INNER_ROW_BYTES, ByWords, octets
from campaign.api.free_rows import CounterSerializer, FreeFieldSerializer, StepSerializer
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns import history
from campaign.campaigns.access import members
from campaign.campaigns.api.changes import Changes
from campaign.campaigns.models import Member
from campaign.characters import access, services, sheets
from campaign.characters.api.belongings import ConditionSerializer
from campaign.characters.api.gear import PossessionSerializer, description_bytes
from campaign.characters.api.proposals import ProposedSkillSerializer
from campaign.characters.api.rolls import EXAMPLE_CHECK, RatingSerializer, SheetRollSerializer, refused
from campaign.characters.display import show_rating
from campaign.characters.models import MAX_NEW_SKILLS, Character, Condition, Possession
from campaign.core.fields import TEXT_LENGTH
from campaign.core.text import quote
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.game.counters import named
from campaign.game.free_rows import MAX_FREE_ROWS
from campaign.items.api import known_names
from campaign.pictures.fields import PictureId
from rules import limits


class CharacterSerializer(ModelSerializer):
    """A PATCH changes the attributes and skills that it names, and keeps the rest. Rank 0 drops a skill."""

    player = Name(required=False, allow_null=True, max_length=150, help_text="A member's username.")
    picture = PictureId(allow_null=True)
    attributes = Scores(words.ATTRIBUTES, limits.SCORE)
    skills = Scores(words.SKILLS, limits.RANK, open_ended=True)
    proposed_skills = ListOf(ProposedSkillSerializer(), MAX_NEW_SKILLS, help_text="They wait for the GM.")
    armour = serializers.IntegerField(read_only=True, help_text="With worn items.")
    free_fields = ListOf(FreeFieldSerializer(), MAX_FREE_ROWS)
    counters = ListOf(CounterSerializer(), MAX_FREE_ROWS)
    inventory = PossessionSerializer(many=True, read_only=True)
    conditions = ConditionSerializer(many=True, read_only=True)

    class Meta:
        model = Character
        exclude = ["campaign", *map(str, rules.Attribute)]
        help_texts = {"gm_notes": "Absent for a player."}

    def validate_player(self, username: str | None) -> Member | None:
        player = members(self.context["member"]).filter(user__username__iexact=username or "").first()
        if username and not player:
            message = _("This campaign has no member named “%(name)s”.") % {"name": quote(username)}
            raise serializers.ValidationError(message)
        return player

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "skills" in attrs:
            ranks = self.context["row"].skills if "row" in self.context else {}
            terms = Terms(words.SKILLS, [*ranks, *self.context["member"].campaign.skills])
            names = known_names("skills", list(attrs["skills"]), terms)
            attrs["skills"] = ranks | dict(zip(names, attrs["skills"].values(), strict=True))
        scores = attrs.pop("attributes", {})
        return attrs | {str(name): score for name, score in scores.items()}

    def to_representation(self, sheet: sheets.Sheet) -> dict[str, Any]:
        shown = super().to_representation(replace(sheet, inventory=sheets.one_by_one(sheet.inventory)))
        if sheet.gm_notes is None:
            del shown["gm_notes"]
        return shown


class CharacterFilters(ByWords):
    player = Name(required=False, max_length=150, help_text="A member's username.")
    ally = YesNo()
    retired = YesNo()
    present = YesNo()
    item = Id(help_text="Those who hold it. For a GM.")

    def by_item(self, rows: QuerySet[Character], item_id: int) -> QuerySet[Character]:
        if not self.context["member"].is_gm:
            raise serializers.ValidationError({"item": [_("Only a GM can do that.")]})
        return rows.filter(inventory__item=item_id).distinct()

    def by_player(self, rows: QuerySet[Character], username: str) -> QuerySet[Character]:
        return rows.filter(player__user__username__iexact=username)


def _sum_for_each(rows: QuerySet[Any], size: Any) -> Coalesce:
    own = rows.filter(character=OuterRef("pk")).order_by().values("character")
    return Coalesce(Subquery(own.annotate(total=Sum(size)).values("total")), 0)


@summaries(
    list="List the sheets that the caller may see",
    create="Make a character",
    retrieve="Read a sheet",
    partial_update="Change a sheet",
    destroy="Delete a character",
)
class Characters(ServiceViewSet):
    filters = CharacterFilters
    writes = Writes(
        add=services.create_character, change=services.change_character, remove=services.delete_character
    )
    serializer_class = CharacterSerializer
    examples = {
        "list": {"present": True, "retired": False},
        "create": {
            "name": "Kariol",
            "player": "player1",
            "attributes": {"dexterity": 17},
            "skills": {"athletics": 3},
        },
        "partial_update": {"exhaustion": "light", "attributes": {"wisdom": 12}},
    }

    def rows(self) -> QuerySet[Character]:
        return access.characters(self.member)

    def row_bytes(self) -> Any:
        text = Least(description_bytes(self.member), 2 * TEXT_LENGTH)
        conditions = Condition.objects.all() if self.member.is_gm else Condition.objects.filter(hidden=False)
        return (
            octets("notes", *(["gm_notes"] if self.member.is_gm else []))
            + _sum_for_each(Possession.objects.all(), text + INNER_ROW_BYTES)
            + _sum_for_each(conditions, Value(INNER_ROW_BYTES))
        )

    def shown(self, rows: Sequence[Character]) -> list[sheets.Sheet]:
        return sheets.sheets_of(self.member, rows, description_length=TEXT_LENGTH)


class Count(InCampaign):
    serializer_class = StepSerializer
    examples = {"post": {"counter": "Arrows", "step": -1}}

    @extend_schema(summary="Step a counter up or down, or set it", responses=CounterSerializer)
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """From the stored value, so that two steps at once both count."""
        character, body = access.character(self.member, character_id), self.read()
        services.count(self.member, character, body["counter"], body["step"])
        return Response(named(character.counters, body["counter"]))


class CharacterRating(InCampaign):
    serializer_class = SheetRollSerializer
    only_reads = True
    examples = {"post": {"check": EXAMPLE_CHECK, "dice": "3d12"}}

    @extend_schema(summary="Rate a character's roll", responses=RatingSerializer)
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """The true rating for a GM; for a player, the one that the character knows, with no warnings."""
        sheet = sheets.sheet(self.member, character_id)
        body = self.read(skills=sheet.skill_terms, tags=sheet.tag_terms)
        check, dice = body["check"], body.get("dice")
        try:
            rating = sheet.rate(check, dice, body.get("total"))
        except rules.RuleError as error:
            raise refused(error) from error
        shown = show_rating(sheet.for_rules, check, dice, rating, warn=self.member.is_gm)
        return Response(RatingSerializer(shown).data)


@summaries(get="List a character's changes, newest first")
class CharacterChanges(Changes):
    part = "Campaigns"

    def entries(self) -> Any:
        return history.entries(self.member, access.character(self.member, self.kwargs["character_id"]))
