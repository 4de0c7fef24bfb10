from collections.abc import Callable
from typing import Any

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.adventures import access
from campaign.adventures.forms import CopyForm
from campaign.adventures.services import copies
from campaign.campaigns.access import as_gm_of, campaigns_run_by, for_gms
from campaign.campaigns.models import Member
from campaign.core.pages import posted
from campaign.encounters.access import encounter


def _into_campaign(
    request: HttpRequest, member: Member, row: Model, copy: Callable[..., Any]
) -> HttpResponse:
    form = CopyForm(posted(request), campaigns_run_by(member.user), member.campaign_id)
    if form.is_valid():
        return redirect(copy(as_gm_of(member.user, form.cleaned_data["target"].pk), row))
    return render(request, "adventures/copy.html", {"form": form, "entry": row})


@for_gms
def copy_adventure(request: HttpRequest, member: Member, adventure_id: int) -> HttpResponse:
    return _into_campaign(request, member, access.adventure(member, adventure_id), copies.copy_adventure)


@for_gms
def copy_encounter(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    return _into_campaign(request, member, encounter(member, encounter_id), copies.copy_encounter)


@for_gms
def copy_scene(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.scene(member, scene_id)
    form = CopyForm(posted(request), access.adventures_run_by(member.user), scene.adventure_id)
    if form.is_valid():
        adventure = form.cleaned_data["target"]
        return redirect(copies.copy_scene(as_gm_of(member.user, adventure.campaign_id), scene, adventure))
    return render(request, "adventures/copy.html", {"form": form, "entry": scene})
