"""A whole campaign, or one sheet, as a file."""

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts.access import account
from campaign.api.base import GMView, InCampaign, SignedIn
from campaign.api.parsers import JSONParser
from campaign.api.routing import in_campaign
from campaign.campaign_files import downloads
from campaign.campaign_files.importing import import_campaign


class ExportCampaign(GMView):
    @extend_schema(summary="Export the whole campaign", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, campaign_id: int) -> FileResponse:
        return downloads.download_campaign(self.member)


class ExportSheet(InCampaign):
    @extend_schema(summary="Export a sheet, as the caller knows it", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, campaign_id: int, character_id: int) -> FileResponse:
        return downloads.download_sheet(self.member, character_id)


class CampaignFileSerializer(serializers.Serializer):
    file = serializers.FileField(write_only=True, allow_empty_file=True, help_text="As `export/` gives it.")
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(read_only=True)


class ImportCampaign(SignedIn):
    serializer_class = CampaignFileSerializer
    parser_classes = [JSONParser, MultiPartParser]
    takes_files = True

    @extend_schema(
        summary="Make a new campaign from an exported file",
        request={"application/json": OpenApiTypes.OBJECT, "multipart/form-data": CampaignFileSerializer},
        responses={201: CampaignFileSerializer},
    )
    def post(self, request: Request) -> Response:
        """Send the file as the body, or upload it if it is over 2.5 MB."""
        if request.content_type.startswith("multipart/"):
            reader = CampaignFileSerializer(data=request.data)
            reader.is_valid(raise_exception=True)
            file = reader.validated_data["file"]
        else:
            file = ContentFile(request.body)
        try:
            campaign = import_campaign(file, account(request))
        except ValidationError as error:
            raise serializers.ValidationError({"file": error.messages}) from error
        return Response(CampaignFileSerializer(campaign).data, status.HTTP_201_CREATED)


urlpatterns = [
    path("import/", ImportCampaign.as_view()),
    in_campaign(
        path("export/", ExportCampaign.as_view()),
        path("characters/<int:character_id>/export/", ExportSheet.as_view()),
    ),
]
