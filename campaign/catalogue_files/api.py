"""Importing and exporting a campaign's items and creatures."""

import io
from typing import Any

from django.http import FileResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import ParseError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import GMView
from campaign.api.fields import Name, Serializer, Text, Word, YesNo
from campaign.api.parsers import JSONParser
from campaign.api.routing import in_campaign
from campaign.api.schema import summaries
from campaign.catalogue_files.columns import CREATURES, ITEMS, Kind
from campaign.catalogue_files.exporting import FORMATS, download
from campaign.catalogue_files.formats.grid import MAX_BYTES
from campaign.catalogue_files.other_columns import meanings
from campaign.catalogue_files.parsing import Choices, parse_file
from campaign.catalogue_files.planning import plan_for
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import import_into
from campaign.core.vocabulary import Vocabulary
from campaign.game import words


def _keys(*keys: str) -> Vocabulary[str]:
    return Vocabulary({key: key for key in keys})


class FileText(Text):
    def to_internal_value(self, data: Any) -> Any:
        # As it is: a first row may begin with empty cells.
        return data if isinstance(data, str) else self.fail("invalid")


class ImportSerializer(Serializer):
    text = FileText(max_length=None, trim_whitespace=False, help_text="The rows, as CSV, TSV or JSON.")
    sheet = Name(required=False, help_text="Which sheet of a workbook.")
    columns = serializers.DictField(
        child=Name(),
        required=False,
        help_text="By header: the key of one of our columns or of an attribute, or `field`, "
        "`field_for_players`, `counter`, `skill` or `ignore`.",
    )
    values = serializers.DictField(
        child=serializers.DictField(child=Text()),
        required=False,
        help_text="By our column's key: what to read in place of each value.",
    )
    up_to = serializers.DictField(
        child=Name(),
        required=False,
        help_text="By tier: the highest number of the tier's column that it takes.",
    )
    has_header = YesNo(help_text="For a first row that names fewer than two of our columns.")
    dry_run = YesNo(help_text="Answer with the plan, and save nothing.")

    def validate_columns(self, columns: dict[str, str]) -> dict[str, str]:
        known = _keys(*meanings(self.context["kind"]))
        return {header: known.read(key) for header, key in columns.items()}

    def validate_up_to(self, bounds: dict[str, str]) -> dict[str, str]:
        return {str(words.TIERS.read(tier)): level for tier, level in bounds.items()}

    def validate_values(self, values: dict[str, Any]) -> dict[str, Any]:
        known = _keys(*self.context["kind"].mappable)
        return {known.read(key): pairs for key, pairs in values.items()}


class UploadSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="CSV, TSV, XLSX, ODS or JSON.")
    sheet = serializers.CharField(required=False)
    columns = serializers.CharField(required=False, help_text="As in the JSON body, written as JSON.")
    values = serializers.CharField(required=False, help_text="As in the JSON body, written as JSON.")
    up_to = serializers.CharField(required=False, help_text="As in the JSON body, written as JSON.")
    has_header = serializers.BooleanField(required=False)
    dry_run = serializers.BooleanField(required=False)


class FileProblemSerializer(serializers.Serializer):
    row = serializers.IntegerField(allow_null=True)
    column = serializers.CharField()
    value = serializers.CharField()
    message = serializers.CharField()


class ImportedSerializer(serializers.Serializer):
    saved = serializers.BooleanField()
    new = serializers.ListField(child=serializers.CharField(), help_text="Names.")
    changed = serializers.ListField(child=serializers.CharField(), help_text="Names.")
    unchanged = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField(), help_text="The warnings come first.")
    warnings = serializers.ListField(
        child=serializers.CharField(), help_text="Of the secrets that it reveals."
    )


class NotImportedSerializer(serializers.Serializer):
    problems = FileProblemSerializer(many=True, required=False, help_text="Where the file is at fault.")


class ImportEntries(GMView):
    kind: Kind
    serializer_class = ImportSerializer
    parser_classes = [JSONParser, MultiPartParser]
    takes_files = True
    # Reading a long file need not hold up the table: saving takes the campaign's turn itself.
    only_reads = True

    @extend_schema(
        request={"application/json": ImportSerializer, "multipart/form-data": UploadSerializer},
        responses={200: ImportedSerializer, 400: NotImportedSerializer},
    )
    def post(self, request: Request, campaign_id: int) -> Response:
        reader = ImportSerializer(data=self._options(request), context={"kind": self.kind})
        reader.is_valid(raise_exception=True)
        sent, upload = reader.validated_data, request.FILES.get("file")
        if (upload is None) != ("text" in sent):
            raise serializers.ValidationError({"text": [_("Either choose a file or paste rows.")]})
        content = sent["text"].encode() if upload is None else upload.read(MAX_BYTES + 1)
        scope = Scope(self.kind, self.member)
        choices = Choices(
            sent.get("sheet", ""),
            sent.get("columns", {}),
            sent.get("values", {}),
            up_to=sent.get("up_to", {}),
            has_header=sent.get("has_header"),
        )
        parsed = parse_file(self.kind, content, choices, scope.filter_parser())
        plan = plan_for(scope, parsed) if sent.get("dry_run") else import_into(scope, parsed)
        if plan.problems:
            problems = FileProblemSerializer(plan.problems, many=True).data
            return Response({"problems": problems}, status.HTTP_400_BAD_REQUEST)
        names = {"new": [it.name for it in plan.new], "changed": [it.name for it in plan.changed]}
        said = {"notes": plan.warnings + plan.notes, "warnings": plan.warnings}
        return Response({"saved": plan.applied, **names, "unchanged": plan.unchanged, **said})

    @staticmethod
    def _options(request: Request) -> dict[str, Any]:
        if not request.content_type.startswith("multipart/"):
            return dict(request.data)
        options: dict[str, Any] = request.POST.dict()
        for key in options.keys() & {"columns", "values", "up_to"}:
            try:
                options[key] = JSONParser().parse(io.StringIO(options[key]))
            except ParseError as error:
                raise serializers.ValidationError({key: [error.detail]}) from error
        return options


class ExportQuerySerializer(Serializer):
    template = YesNo(help_text="The header alone.")

    def get_fields(self) -> dict[str, serializers.Field]:
        return {"as": Word(_keys(*FORMATS), help_text="`json` by default."), **super().get_fields()}


class ExportEntries(GMView):
    kind: Kind

    @extend_schema(
        parameters=[ExportQuerySerializer],
        responses={
            (200, it.media_type.partition(";")[0]): OpenApiTypes.OBJECT
            if key == "json"
            else OpenApiTypes.BINARY
            for key, it in FORMATS.items()
        },
    )
    def get(self, request: Request, campaign_id: int) -> FileResponse:
        query = request.query_params
        asked = ExportQuerySerializer(data={key: query[key] for key in ("as", "template") if key in query})
        asked.is_valid(raise_exception=True)
        extension, template = asked.validated_data.get("as", "json"), asked.validated_data.get("template")
        return download(Scope(self.kind, self.member), extension, template=bool(template))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The address chooses the format, so a caller that accepts only CSV is not turned away.
        return super().perform_content_negotiation(request, force=True)


@summaries(post="Import a file into the campaign's own items")
class ImportItems(ImportEntries):
    kind = ITEMS
    examples = {"post": {"text": "Name,Bonus,Applies to\nFire ring,+2,saves: fire\n"}}


@summaries(post="Import a file into the campaign's own creatures")
class ImportCreatures(ImportEntries):
    kind = CREATURES
    examples = {
        "post": {
            "text": "Monster,CR\nOgre,2\n",
            "columns": {"CR": "tier"},
            "values": {"tier": {"2": "challenging"}},
            "dry_run": True,
        }
    }


@summaries(get="Export the campaign's own items")
class ExportItems(ExportEntries):
    kind = ITEMS
    examples = {"get": {"as": "xlsx"}}


@summaries(get="Export the campaign's own creatures")
class ExportCreatures(ExportEntries):
    kind = CREATURES


urlpatterns = [
    in_campaign(
        path("items/import/", ImportItems.as_view()),
        path("items/export/", ExportItems.as_view()),
        path("creatures/import/", ImportCreatures.as_view()),
        path("creatures/export/", ExportCreatures.as_view()),
    ),
]
