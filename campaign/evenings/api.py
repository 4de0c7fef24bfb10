"""Evenings, the GM's notes in them, and the date of the next."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, Value
from django.http import Http404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView, GMViewSet, InCampaign, ServiceViewSet, Writes
from campaign.api.fields import Name, Related, Serializer, Text, YesNo
from campaign.api.filters import PAGE_BYTES, octets
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.happenings import anyone
from campaign.campaigns.services import require_gm
from campaign.core.markdown import as_worded
from campaign.evenings import access, story
from campaign.evenings.chat import as_text
from campaign.evenings.models import Evening, Note
from campaign.evenings.services import evenings, notes

EVENINGS_A_PAGE = 20
GM_KEYS = ("secret", "gm_notes", "shared", "struck")


class EventSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="Its list in the campaign file, such as `fights` or `notes`.")
    at = serializers.DateTimeField()
    text = serializers.CharField(help_text="In the caller's language.")
    written = serializers.BooleanField(help_text="A GM wrote it, in Markdown.")
    note = serializers.IntegerField(allow_null=True, help_text="That is it, or corrects it. For a GM.")
    secret = serializers.CharField(required=False, help_text="A player gets neither this key nor the rest.")
    gm_notes = serializers.CharField(required=False, help_text="Markdown.")
    shared = serializers.BooleanField(required=False, help_text="Of that note.")
    struck = serializers.BooleanField(required=False, help_text="Players do not get it.")


class EveningSerializer(ModelSerializer):
    id = serializers.IntegerField(read_only=True, help_text="In no order.")
    number = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="Null until every player knows of it."
    )
    started_at = serializers.DateTimeField(read_only=True, allow_null=True, help_text="As the caller knows.")
    events = EventSerializer(many=True, read_only=True, help_text="Oldest first.")
    other_rolls = serializers.IntegerField(read_only=True, help_text="How many rolls are not in `events`.")

    class Meta:
        model = Evening
        fields = ["id", "number", "name", "recap"]
        help_texts = {"recap": "Markdown, which every player reads."}


def _shown(told: story.Story, *, secrets: bool) -> dict[str, Any]:
    events = [{key: it for key, it in vars(e).items() if secrets or key not in GM_KEYS} for e in told.events]
    shown = vars(told) | {"started_at": told.at, "events": events}
    if secrets:
        return shown
    return shown | {
        "recap": as_worded(told.recap),
        "events": [it | {"text": as_worded(it["text"])} for it in events],
    }


@summaries(
    list="List the evenings, newest first",
    retrieve="Read an evening",
    partial_update="Name an evening, or write its recap",
    destroy="Delete an evening and its notes",
)
class Evenings(ServiceViewSet):
    """Playing opens one. Each caller gets their own version, and only a GM changes it."""

    serializer_class = EveningSerializer
    writes = Writes(change=evenings.change_evening, remove=evenings.delete_evening)
    examples = {"partial_update": {"name": "The bridge", "recap": "They forced the bridge."}}

    def rows(self) -> QuerySet[Evening]:
        return access.evenings(self.member)

    def row_bytes(self) -> Any:
        return Value(PAGE_BYTES // EVENINGS_A_PAGE)

    def shown(self, rows: Sequence[Evening]) -> list[dict[str, Any]]:
        return [_shown(it, secrets=self.member.is_gm) for it in story.tell(self.member, rows)]


class ChatTextSerializer(serializers.Serializer):
    text = serializers.CharField()


@summaries(get="An evening as plain text, with only what every player knows")
class ChatText(InCampaign):
    serializer_class = ChatTextSerializer

    def get(self, request: Request, campaign_id: int, id: int) -> Response:
        row = access.evening(self.member, id)
        if not (self.member.is_gm or row.shared_at):
            raise Http404
        return Response({"text": as_text(story.tell(anyone(self.member), [row])[0])})


class EveningSplitSerializer(Serializer):
    at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Of its first event. By default, the last one."
    )


class Split(GMView):
    serializer_class = EveningSplitSerializer
    examples = {"post": {"at": None}}

    @extend_schema(summary="Start a new evening inside this one", responses={201: EveningSerializer})
    def post(self, request: Request, campaign_id: int, id: int) -> Response:
        row = access.evening(self.member, id)
        times = (it.at for it in story.tell(self.member, [row])[0].events)
        later = evenings.split(self.member, row, self.read().get("at") or max(times, default=row.started_at))
        shown = _shown(story.tell(self.member, [later])[0], secrets=True)
        return Response(EveningSerializer(shown).data, status.HTTP_201_CREATED)


class Merge(GMView):
    @extend_schema(summary="Join an evening to the one before it", request=None, responses=EveningSerializer)
    def post(self, request: Request, campaign_id: int, id: int) -> Response:
        joined = evenings.merge(self.member, access.evening(self.member, id))
        return Response(EveningSerializer(_shown(story.tell(self.member, [joined])[0], secrets=True)).data)


class NoteSerializer(ModelSerializer):
    id = serializers.IntegerField(read_only=True, help_text="In no order.")
    evening = Related(access.evenings, required=False, write_only=True, help_text="By default, tonight's.")
    about = Name(required=False, allow_blank=True, help_text="To correct an event: its `kind`.")
    at = serializers.DateTimeField(required=False, help_text="With `about`: that event's time.")
    text = Text(help_text="Markdown.")
    struck = YesNo(help_text="With `about`: leaves that event out.")

    class Meta:
        model = Note
        fields = ["id", "text", "shared"]
        help_texts = {"shared": "Whether every player reads it."}


@summaries(
    list="List the GM's notes",
    create="Add a note to an evening, or correct one of its events",
    retrieve="Read a note",
    partial_update="Change a note",
    destroy="Delete a note, or take back a correction",
)
class Notes(GMViewSet):
    serializer_class = NoteSerializer
    writes = Writes(remove=notes.delete_note)
    examples = {"create": {"text": "They promised Hila a gland."}, "partial_update": {"shared": True}}

    def rows(self) -> QuerySet[Note]:
        return access.notes(self.member)

    def row_bytes(self) -> Any:
        return octets("text")

    def add(self, fields: dict[str, Any]) -> Note:
        evening, about, at = (fields.pop(key, None) for key in ("evening", "about", "at"))
        if not (about or at or fields.get("struck")):
            return notes.add_note(self.member, evening, **fields)
        if not (about and at):
            raise serializers.ValidationError(_("To correct a line, give both “about” and “at”."))
        return notes.correct(self.member, about, at, **fields)

    def change(self, row: Note, changes: dict[str, Any]) -> None:
        fixed = {key: changes.pop(key) for key in ("evening", "about", "at") if key in changes}
        here = {"evening": access.holding(self.member, row.at), "about": row.about, "at": row.at}
        if not fixed.items() <= here.items() or (changes.get("struck") and not row.about):
            raise serializers.ValidationError(_("A note stays where it was written."))
        notes.change_note(self.member, row, changes)


class NextEveningSerializer(Serializer):
    at = serializers.DateTimeField(allow_null=True, help_text="UTC, unless it has an offset. Null for none.")
    place = Name(allow_blank=True)


@summaries(get="When the next evening is", patch="Set the date of the next evening")
class NextDate(InCampaign):
    serializer_class = NextEveningSerializer
    examples = {"patch": {"place": "At Dana's"}}

    def get(self, request: Request, campaign_id: int) -> Response:
        at: datetime | None = getattr(access.next_evening(self.member), "at", None)
        place = access.last_planned(self.member).place
        return Response(NextEveningSerializer({"at": at, "place": place}).data)

    def patch(self, request: Request, campaign_id: int) -> Response:
        require_gm(self.member)
        evenings.set_next(self.member, self.read())
        return self.get(request, campaign_id)


urlpatterns = [
    in_campaign(
        *rows("evenings", Evenings, without=["post"]),
        path("evenings/<int:id>/text/", ChatText.as_view()),
        path("evenings/<int:id>/split/", Split.as_view()),
        path("evenings/<int:id>/merge/", Merge.as_view()),
        *rows("notes", Notes),
        path("next-evening/", NextDate.as_view()),
    )
]
