from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from campaign.api.base import InCampaign
from campaign.live.streaming import stream_response


class Events(InCampaign):
    def perform_content_negotiation(self, request: Request, force: Any = False) -> tuple[BaseRenderer, str]:
        # Whatever was asked for, an answer is a stream and a refusal is JSON.
        return JSONRenderer(), JSONRenderer.media_type

    @extend_schema(summary="Hear of changes", responses={(200, "text/event-stream"): str})
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        """Sends the event `changed` when something that the caller may see has changed.

        Events carry nothing and are not replayed: read what you need after each, and after connecting.
        """
        member = self.member
        return stream_response(request, member.pk, (member.viewer or member).pk, gm=member.is_gm)
