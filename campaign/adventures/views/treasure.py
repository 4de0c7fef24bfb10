"""A scene's treasure, and an item's own page, which says where it is."""

from typing import Any

from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.adventures import access, services
from campaign.adventures.models import Scene, Treasure
from campaign.adventures.services import treasure
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.campaigns.statements import compiled
from campaign.characters import access as characters
from campaign.characters.views.inventory import found_gear, receivers, sent_quantity, sent_receiver
from campaign.core.pages import changed
from campaign.core.parsers import read_yes_no
from campaign.core.templatetags import folds
from campaign.game.gear import read_gear
from campaign.items.access import DESCRIPTIONS, items
from campaign.items.models import Item

MOST_LISTED = 100


@compiled("item", unread=DESCRIPTIONS)
def _lying_in(member: Member, scene_id: int) -> QuerySet[Treasure]:
    return access.treasure(member).filter(scene=scene_id)


def treasure_panel(request: HttpRequest, member: Member, scene: Scene | None) -> dict[str, Any]:
    """For table/treasure.html: this scene's, and what the adventure's other scenes still hold."""
    if not scene:
        return {}
    context = {"treasure": _lying_in(member, scene.pk), "receivers": receivers(request, member)}
    if folds.is_drawn(request, "other-treasure"):
        others = access.treasure(member).filter(scene__adventure=scene.adventure_id).exclude(scene=scene)
        others = others.annotate(place=F("scene__name")).order_by("scene__position", "pk")
        context["other_treasure"] = [it for it in others if it.left][:MOST_LISTED]
    return context


@for_gms
def of_scene(request: HttpRequest, member: Member, scene_id: int) -> HttpResponse:
    scene, sent = access.scene(member, scene_id), request.POST
    if request.method != "POST":
        return render(
            request, "adventures/found_treasure.html", {"scene": scene, **found_gear(request, member)}
        )
    if "remove" in sent:
        services.delete(member, read_row(sent["remove"], scene.treasure.all()))
    elif "item" in sent:
        item = read_row(sent["item"], items(member))
        services.add_treasure(member, scene, item, quantity=sent_quantity(request) or 1)
    else:
        treasure.add_typed(member, scene, read_gear(sent.get("q", "")))
    return changed(request, scene.get_absolute_url())


@for_gms
@require_POST
def change(request: HttpRequest, member: Member, treasure_id: int) -> HttpResponse:
    row = get_object_or_404(access.treasure(member), pk=treasure_id)
    treasure.change(member, row, {"identified": read_yes_no(request.POST.get("identified", "yes"))})
    return changed(request, reverse("scene", args=[member.campaign_id, row.scene_id]))


@for_gms
@require_POST
def give(request: HttpRequest, member: Member, treasure_id: int) -> HttpResponse:
    row = get_object_or_404(access.treasure(member), pk=treasure_id)
    treasure.give(member, row, sent_receiver(request, member), sent_quantity(request))
    return changed(request, reverse("table", args=[member.campaign_id]))


@for_gms
def item_page(request: HttpRequest, member: Member, item_id: int) -> HttpResponse:
    """Also of one that is no longer offered, while something in the campaign still has it."""
    held = characters.holdings(member, item_id)[:MOST_LISTED]
    planned = list(
        access.treasure(member).filter(item=item_id).annotate(place=F("scene__name"))[:MOST_LISTED]
    )
    offered = items(member).filter(pk=item_id).exists()
    if not (held or planned or offered):
        raise Http404
    if request.method == "POST":
        # The item's form had this address, and a page that is still open may send it here.
        return redirect("item-edit", member.campaign_id, item_id, preserve_request=True)
    context = {
        "item": get_object_or_404(Item.objects.prefetch_related("effect_rows"), pk=item_id),
        "held": held,
        "planned": planned,
        "offered": offered,
        "receivers": list(characters.party(member)),
    }
    return render(request, "items/item.html", context)
