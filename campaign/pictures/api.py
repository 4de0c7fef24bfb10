from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaign import live
from campaign.api.base import InCampaign, ServiceViewSet
from campaign.api.routing import in_campaign, rows
from campaign.api.schema import summaries
from campaign.core.parsers import read_yes_no
from campaign.pictures import access, services
from campaign.pictures.models import Picture, Size
from campaign.pictures.serving import picture_response


class PictureSerializer(serializers.Serializer):
    file = serializers.FileField(write_only=True, allow_empty_file=True)
    id = serializers.IntegerField(read_only=True)
    url = serializers.SerializerMethodField(help_text="Takes a token or a sign-in.")
    width = serializers.IntegerField(read_only=True)
    height = serializers.IntegerField(read_only=True)

    def get_url(self, picture: Picture) -> str:
        return reverse("picture-file", args=[picture.campaign_id, picture.pk])


@summaries(list="List the pictures that the caller may see", retrieve="Read a picture's size and address")
class Pictures(ServiceViewSet):
    serializer_class = PictureSerializer
    parser_classes = [MultiPartParser]
    takes_files = True
    examples = {"destroy": {"in_use": True}}

    @property
    def only_reads(self) -> bool:  # type: ignore[override]
        """An upload takes the campaign's turn once it is decoded."""
        return self.request.method == "POST"

    def rows(self) -> QuerySet[Picture]:
        return access.pictures(self.member)

    @extend_schema(summary="Upload a picture")
    def create(self, request: Request, **ids: int) -> Response:
        """Then name its id in a `picture` or `pictures`. One that is on nothing is deleted after a day."""
        reader = PictureSerializer(data=request.data)
        reader.is_valid(raise_exception=True)
        try:
            member, [drawn] = services.take_in(self.member, [reader.validated_data["file"]])
            picture = services.store(member, drawn)
        except ValidationError as error:
            raise serializers.ValidationError({"file": error.messages}) from error
        live.notify_gms(member.campaign_id)
        return self.answer(picture, status.HTTP_201_CREATED)

    @extend_schema(
        summary="Delete a picture",
        parameters=[OpenApiParameter("in_use", bool)],
    )
    def destroy(self, request: Request, **ids: int) -> Response:
        """If it is in use, the answer is 400 and says where, unless a GM sends `in_use=true`."""
        even_in_use = read_yes_no(request.query_params.get("in_use", ""))
        services.delete_picture(self.member, self.get_object(), even_in_use=even_in_use)
        return Response(status=status.HTTP_204_NO_CONTENT)


class _AnyAccept(DefaultContentNegotiation):
    """A client that asks for an image gets one, and JSON only as a refusal."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class PictureFile(InCampaign):
    content_negotiation_class = _AnyAccept

    @extend_schema(
        summary="Get the picture itself",
        parameters=[OpenApiParameter("size", enum=Size.values)],
        responses={(200, "image/jpeg"): OpenApiTypes.BINARY, (200, "image/webp"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, campaign_id: int, picture_id: int) -> HttpResponse:
        return picture_response(request, self.member, picture_id, request.query_params.get("size", ""))


urlpatterns = [
    in_campaign(
        *rows("pictures", Pictures, without=["patch"]),
        path("pictures/<int:picture_id>/file/", PictureFile.as_view(), name="picture-file"),
    )
]
