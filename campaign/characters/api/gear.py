"""Inventories and the stash, as stacks that the caller can tell apart, and the party."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Case, QuerySet, When
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import InCampaign, ServiceViewSet
from campaign.api.fields import Id, Name, Number, Serializer, YesNo
from campaign.api.filters import Filters, octets
from campaign.api.schema import summaries
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.campaigns.shortcuts import read_row
from campaign.characters import access, gear, sheets, using
from campaign.characters.models import Character, Held
from campaign.game.gear import QUANTITY
from campaign.items.access import DESCRIPTIONS, items
from campaign.items.api import ItemEffectSerializer
from campaign.items.models import CHARGES


class KnownFieldSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.CharField()


class PossessionSerializer(Serializer):
    id = serializers.IntegerField(
        read_only=True,
        help_text="Things that look alike to the caller are one row, but for single pieces that can be worn.",
    )
    item = Id(allow_null=True, help_text="Null for plain gear, and for a player.")
    name = Name(required=False, help_text="In place of `item`, for plain gear.")
    quantity = Number(QUANTITY)
    equipped = YesNo()
    identified = YesNo()
    revealed = YesNo(allow_null=True, help_text="Whether its hidden effects are known. Null for a player.")
    charges = Number(
        CHARGES, allow_null=True, help_text="Left in each piece. Null if it is known to have none."
    )
    full_charges = serializers.IntegerField(read_only=True, allow_null=True)
    plain = serializers.BooleanField(read_only=True)
    wearable = serializers.BooleanField(read_only=True)
    usable = serializers.BooleanField(read_only=True)
    effects_on_use = serializers.BooleanField(read_only=True)
    appearance = serializers.CharField(read_only=True)
    description = serializers.CharField(read_only=True)
    description_cut = serializers.BooleanField(
        read_only=True, help_text="Only inside a sheet. The character's `inventory/` has the whole text."
    )
    picture = serializers.IntegerField(source="picture_id", read_only=True, allow_null=True)
    armour = serializers.IntegerField(read_only=True)
    effects = ItemEffectSerializer(many=True, read_only=True)
    free_fields = KnownFieldSerializer(many=True, read_only=True)

    def to_representation(self, instance: sheets.KnownItem) -> dict[str, Any]:
        # Only a GM is told which item it is.
        return super().to_representation(instance if instance.item else sheets.as_worded_item(instance))

    def validate_item(self, item_id: int | None) -> Any:
        member, held = self.context["member"], self.context.get("row")
        if item_id is None:
            return None
        require_gm(member)
        return None if held and held.known.item == item_id else read_row(item_id, items(member))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in attrs.items() if value is not None}


def description_bytes(member: Member) -> Any:
    """Of a possession. A page's length must not tell a player of a text that they cannot read."""
    size = octets("item__description", "item__description_en")
    known = {} if member.is_gm else {"identified": True}
    return Case(When(item__isnull=False, **known, then=size), default=0)


class InventoryFilters(Filters):
    equipped = YesNo()
    identified = YesNo()

    def by_equipped(self, rows: QuerySet[Any], worn: bool) -> QuerySet[Any]:
        stacks = sheets.stacked(rows.defer(*DESCRIPTIONS), secrets=self.context["member"].is_gm)
        return rows.filter(pk__in=[lot.pk for it in stacks if it.known.equipped == worn for lot in it.lots])


def _holder(view: InCampaign) -> Character | None:
    return access.holder(view.member, view.kwargs.get("character_id"))


def _rows(member: Member, holder: Character | None) -> list[sheets.KnownItem]:
    return sheets.one_by_one(it.known for it in sheets.stacks(member, holder))


def _row(member: Member, holder: Character | None, lot_id: int) -> sheets.Stack:
    stack = sheets.stack(member, holder, lot_id)
    if not stack.known.singles:
        return stack
    [known] = (it for it in sheets.one_by_one([stack.known]) if it.id == lot_id)
    return sheets.Stack(known, [it for it in stack.lots if it.pk == lot_id])


@summaries(
    list="List a character's gear",
    create="Give an item, or add plain gear",
    retrieve="Read a held item",
    partial_update="Wear, take off, count, recharge, identify or reveal an item",
    destroy="Take an item away",
)
class Inventory(ServiceViewSet):
    filters = InventoryFilters
    serializer_class = PossessionSerializer
    examples = {"create": {"item": 1, "identified": False}, "partial_update": {"identified": True}}

    def rows(self) -> QuerySet[Any]:
        holder = _holder(self)
        self.stacks = {it.id: it for it in _rows(self.member, holder)}
        return access.lots(self.member, holder).defer(None).filter(pk__in=self.stacks)

    def row_bytes(self) -> Any:
        return description_bytes(self.member)

    def shown(self, rows: Sequence[Held]) -> list[sheets.KnownItem]:
        whole = (sheets.known_item(row, secrets=self.member.is_gm) for row in rows)
        return [replace(it, quantity=self.stacks[it.id].quantity) for it in whole]

    def get_object(self) -> sheets.Stack:
        return _row(self.member, _holder(self), self.kwargs["id"])

    def answer(self, row: sheets.Stack, code: int = status.HTTP_200_OK) -> Response:
        """Afresh, since a change may have joined it to another stack."""
        lot = row.lots[0]
        stack = _row(self.member, lot.holder, lot.pk)
        whole = sheets.known_item(stack.lots[0], secrets=self.member.is_gm)
        return Response(self.get_serializer(replace(whole, quantity=stack.known.quantity)).data, code)

    def create(self, request: Request, **ids: int) -> Response:
        holder, fields = _holder(self), self.read()
        # What was read from one sheet can be sent to another.
        if "item" in fields:
            fields.pop("name", None)
        lot = gear.give(self.member, holder, **fields)
        return self.answer(_row(self.member, holder, lot.pk), status.HTTP_201_CREATED)

    def change(self, row: sheets.Stack, changes: dict[str, Any]) -> None:
        gear.change(self.member, row, changes)

    def remove(self, row: sheets.Stack) -> None:
        gear.remove(self.member, row)


class StashFilters(Filters):
    identified = YesNo()


@summaries(
    list="List what the party holds together",
    create="Put something new in the stash",
    retrieve="Read a thing in the stash",
    partial_update="Count, recharge, identify or reveal a thing in the stash",
    destroy="Remove a thing from the stash",
)
class Stash(Inventory):
    filters: Any = StashFilters
    examples = {"create": {"name": "Gold", "quantity": 120}, "partial_update": {"quantity": 100}}


class HandOverSerializer(Serializer):
    to = Id(required=True, allow_null=True, help_text="A character of `companions/`, or null for the stash.")
    quantity = Number(QUANTITY, help_text="All of it by default.")


class LeftSerializer(serializers.Serializer):
    left = serializers.IntegerField(help_text="How many pieces the holder still has, as they were.")


def _left(view: InCampaign, before: sheets.Stack) -> Response:
    ids = {it.pk for it in before.lots}
    return Response({"left": sum(it.quantity for it in _rows(view.member, _holder(view)) if it.id in ids)})


class HandOver(InCampaign):
    serializer_class = HandOverSerializer
    examples = {"post": {"to": None, "quantity": 1}}

    @extend_schema(summary="Hand gear to a character, or to the stash", responses=LeftSerializer)
    def post(self, request: Request, lot_id: int, **ids: int) -> Response:
        stack, body = _row(self.member, _holder(self), lot_id), self.read()
        gear.hand_over(self.member, stack, gear.receiver(self.member, body["to"]), body.get("quantity"))
        return _left(self, stack)


class HandOverFromStash(HandOver):
    examples = {"post": {"to": 1, "quantity": 1}}

    @extend_schema(summary="Take gear from the stash", responses=LeftSerializer)
    def post(self, request: Request, lot_id: int, **ids: int) -> Response:
        return super().post(request, lot_id, **ids)


class Use(InCampaign):
    @extend_schema(summary="Use one piece, or one charge", request=None, responses=LeftSerializer)
    def post(self, request: Request, lot_id: int, **ids: int) -> Response:
        stack = _row(self.member, _holder(self), lot_id)
        using.use(self.member, stack)
        return _left(self, stack)


class CompanionSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    picture = serializers.IntegerField(source="picture_id", allow_null=True)


@summaries(list="List the party's names and portraits")
class Party(ServiceViewSet):
    serializer_class = CompanionSerializer

    def rows(self) -> QuerySet[Character]:
        return access.party(self.member)
