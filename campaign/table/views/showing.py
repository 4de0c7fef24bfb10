"""Showing the players a scene's text, or one typed at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.adventures.access import scenes
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.core.fields import TextField
from campaign.core.pages import changed
from campaign.journal.showing_views import audience
from campaign.table.services import shown_text


def _show(request: HttpRequest, member: Member, text: str) -> HttpResponse:
    shown_text.show(member, text, audience(request, member))
    return changed(request, reverse("table", args=[member.campaign_id]))


@for_gms
@require_POST
def read_aloud(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    return _show(request, member, get_object_or_404(scenes(member), pk=scene_id).read_aloud)


@for_gms
@require_POST
def typed(request: HttpRequest, member: Member) -> HttpResponse:
    return _show(request, member, TextField().clean(request.POST.get("shown_text", "")))
