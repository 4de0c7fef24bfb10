"""The OpenAPI document, and the route that serves it."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.campaigns.access import Policy


@cache
def document() -> dict[str, Any]:
    """Built once: it takes about a second, and anyone may ask for it."""
    with translation.override("en"):
        return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class Document(APIView):
    policy = Policy.PUBLIC
    permission_classes = [AllowAny]
    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]

    @extend_schema(summary="This document", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """OpenAPI 3, as JSON or, with `?format=yaml`, as YAML."""
        return Response(document())
