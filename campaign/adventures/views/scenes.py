from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.adventures import access, services
from campaign.adventures.forms import SceneForm
from campaign.adventures.glance import glance_at
from campaign.adventures.models import MAX_SCENES, Scene
from campaign.adventures.odds import odds_by_check
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.core.pages import autosaved, changed, posted
from campaign.core.parsers import read_number, read_yes_no
from campaign.encounters.access import encounter, encounters


@for_gms
@require_POST
def add_scene(request: HttpRequest, member: Member, adventure_id: int) -> HttpResponse:
    return redirect(services.add_scene(member, access.adventure(member, adventure_id)))


def _in_its_adventure(member: Member, scene: Scene) -> dict[str, Any]:
    rows, place = glance_at(member.campaign, scene)
    scene = rows[place].scene
    checks = list(scene.checks.all())
    odds = odds_by_check(member, checks)
    return {
        "row": rows[place],
        "scene": scene,
        "scene_count": len(rows),
        "previous": rows[place - 1].scene if place else None,
        "next": rows[place + 1].scene if rows[place + 1 :] else None,
        "checks": [(check, odds.get(check.pk)) for check in checks],
    }


@for_gms
def scene_page(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.scene(member, scene_id)
    form = SceneForm(posted(request), instance=scene)
    if form.is_valid():
        services.change_scene(member, scene, form.changes)
    if answer := autosaved(request, form, scene):
        return answer
    context: dict[str, Any] = {
        "form": form,
        "loose": encounters(member).filter(scene=None).prefetch_related(None),
    }
    context |= _in_its_adventure(member, scene)
    context["cards"] = access.cards_in(member, [context["scene"].encounter])
    return render(request, "adventures/scene.html", context)


@for_gms
def beside_planner(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    """What the planner shows of its encounter's scene."""
    scene = access.scenes(member).filter(encounter=encounter(member, encounter_id)).first()
    return render(
        request, "adventures/beside_planner.html", _in_its_adventure(member, scene) if scene else {}
    )


@for_gms
@require_POST
def move(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.scene(member, scene_id)
    if "to" in request.POST:
        place = read_number(request.POST["to"], range(1, MAX_SCENES + 1))
    else:
        place = scene.position + read_number(request.POST.get("by", ""), range(-1, 2))
    services.move_scene(member, scene, place)
    return changed(request, scene.adventure.get_absolute_url())


@for_gms
@require_POST
def set_encounter(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    """`encounter` is "new", "none" or an id."""
    scene, wanted = access.scene(member, scene_id), request.POST.get("encounter", "")
    if wanted == "new":
        return redirect(services.plan_encounter(member, scene))
    chosen = None if wanted == "none" else read_row(wanted, encounters(member))
    services.change_scene(member, scene, {"encounter": chosen})
    return changed(request, scene.get_absolute_url())


@for_gms
@require_POST
def acknowledge_run(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.scene(member, scene_id)
    services.acknowledge_run(member, scene, read_yes_no(request.POST.get("acknowledged", "yes")))
    return changed(request, scene.adventure.get_absolute_url())


@for_gms
@require_POST
def set_rest(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.scene(member, scene_id)
    services.change_scene(member, scene, {"rest": read_yes_no(request.POST.get("rest", "yes"))})
    return changed(request, scene.adventure.get_absolute_url())


@for_gms
@require_POST
def mark(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    """With neither `played` nor `skipped`, it is ahead again."""
    scene = access.scene(member, scene_id)
    marks = {name: read_yes_no(request.POST.get(name, "")) for name in ("played", "skipped")}
    services.change_scene(member, scene, marks)
    return changed(request, scene.adventure.get_absolute_url())


@for_gms
def delete_scene(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene = access.scene(member, scene_id)
    if request.method != "POST":
        return render(request, "adventures/delete.html", {"entry": scene})
    services.delete_scene(member, scene)
    return redirect(scene.adventure)
