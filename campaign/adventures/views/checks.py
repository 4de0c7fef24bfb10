from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

import rules
from campaign.adventures import access, services
from campaign.adventures.forms import PreparedCheckForm
from campaign.adventures.models import Scene
from campaign.adventures.odds import party_odds
from campaign.adventures.services.creature_checks import take_offered
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.characters.display import Rung
from campaign.characters.sheets import party_sheets
from campaign.core.pages import changed, page, posted


def _back(member: Member, scene: Scene | None, creature_id: int | None) -> str:
    if creature_id:
        return reverse("creature", args=[member.campaign_id, creature_id])
    return scene.get_absolute_url() if scene else reverse("adventures", args=[member.campaign_id])


@for_gms
def edit_check(
    request: HttpRequest,
    member: Member,
    check_id: int | None = None,
    scene_id: int | None = None,
    creature_id: int | None = None,
) -> HttpResponse:
    """The odds follow the form as it is filled in; a POST saves it."""
    row = None if check_id is None else get_object_or_404(access.checks(member), pk=check_id)
    scene = row.scene if row else None if scene_id is None else access.scene(member, scene_id)
    creature = row.creature if row else None
    if creature_id is not None:
        creature = get_object_or_404(access.readable_creatures(member), pk=creature_id)
    party = party_sheets(member)
    form = PreparedCheckForm(
        request.POST if request.method == "POST" else request.GET, member.campaign, party, row
    )
    context: dict[str, Any] = {
        "form": form,
        "row": row,
        "scene": scene,
        "creature": creature,
        "back": _back(member, scene, creature.pk if creature else None),
    }
    if form.is_valid():
        aimed = [sheet for sheet in party if sheet.id == form.cleaned_data["aim_character"]]
        if aimed and (percent := form.cleaned_data["aim_percent"]):
            rating = aimed[0].rate(form.check).value
            dice = rules.dice_for(rating, percent)
            context["suggestion"] = Rung(dice, dice.chance(rating))
        if posted(request) is not None:
            fields = form.saved_fields()
            if "aimed" in request.POST and "suggestion" in context:
                fields["dice"] = context["suggestion"].dice
            if row:
                services.change_check(member, row, fields)
            else:
                services.create_check(member, scene=scene, creature=creature, **fields)
            return redirect(context["back"])
        context["odds"] = party_odds(party, form.check, form.cleaned_data["dice"])
    return page(request, "adventures/check.html", context)


@for_gms
@require_POST
def take_checks(request: HttpRequest, member: Member, creature_id: int) -> HttpResponse:
    take_offered(member, [get_object_or_404(access.readable_creatures(member), pk=creature_id)])
    return changed(request, _back(member, None, creature_id))


@for_gms
def delete_check(request: HttpRequest, member: Member, check_id: int) -> HttpResponse:
    row = get_object_or_404(access.checks(member), pk=check_id)
    if request.method != "POST":
        return render(request, "campaigns/delete_entry.html", {"entry": row})
    services.delete(member, row)
    return redirect(_back(member, row.scene, row.creature_id))
