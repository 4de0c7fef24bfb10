from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.adventures import access, services
from campaign.adventures.forms import AdventureForm, WhatIfForm
from campaign.adventures.glance import glance, picture
from campaign.adventures.odds import odds_by_check
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.core.pages import autosaved, posted
from campaign.core.parsers import read_yes_no
from campaign.encounters import display
from campaign.encounters.access import encounter
from campaign.encounters.assessment import assess_in, party_by_id
from campaign.items.cards import item_cards


@for_gms
def adventure_list(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return redirect(services.create_adventure(member))
    rows = list(access.adventures(member).annotate(scene_count=Count("scenes")).order_by("-id"))
    context = {
        "adventures": [row for row in rows if not row.archived],
        "archived": [row for row in rows if row.archived],
        "checks": list(access.checks(member).filter(scene=None, creature=None)),
    }
    return render(request, "adventures/list.html", context)


@for_gms
def adventure_page(request: HttpRequest, member: Member, adventure_id: int) -> HttpResponse:
    adventure = access.adventure(member, adventure_id)
    form = AdventureForm(posted(request), instance=adventure)
    if form.is_valid():
        services.change_adventure(member, adventure, form.changes)
    if answer := autosaved(request, form, adventure):
        return answer
    scenes = access.outline(adventure)
    party = party_by_id(member.campaign)
    what_if_form = WhatIfForm(request.GET, scenes, [(pk, it.name) for pk, it in party.items()])
    what_if = what_if_form.what_if()
    rows = glance(member.campaign, party, scenes, what_if)
    context = {"adventure": adventure, "form": form, "what_if_form": what_if_form, "what_if": what_if}
    return render(request, "adventures/adventure.html", context | picture(rows))


@for_gms
def print_adventure(request: HttpRequest, member: Member, adventure_id: int) -> HttpResponse:
    adventure = access.adventure(member, adventure_id)
    scenes = list(access.with_contents(adventure.scenes.all()))
    odds = odds_by_check(member, [row for it in scenes for row in it.checks.all()])
    rows = glance(member.campaign, party_by_id(member.campaign), scenes)
    context = {
        "adventure": adventure,
        "odds": odds,
        "cards": access.cards_in(member, (it.encounter for it in scenes)),
        "item_cards": item_cards(row.item_id for it in scenes for row in it.treasure.all()),
    }
    return render(request, "adventures/print.html", context | picture(rows))


@for_gms
def print_encounter(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    row = encounter(member, encounter_id)
    shown = display.show(row, assess_in(member.campaign, row))
    context = {"encounter": row, "shown": shown, "cards": access.cards_in(member, [row])}
    return render(request, "encounters/print.html", context)


@for_gms
@require_POST
def archive(request: HttpRequest, member: Member, adventure_id: int) -> HttpResponse:
    archived = read_yes_no(request.POST.get("archived", "yes"))
    services.change_adventure(member, access.adventure(member, adventure_id), {"archived": archived})
    return redirect("adventures", member.campaign_id)


@for_gms
def delete_adventure(request: HttpRequest, member: Member, adventure_id: int) -> HttpResponse:
    adventure = access.adventure(member, adventure_id)
    if request.method != "POST":
        return render(request, "adventures/delete.html", {"entry": adventure})
    services.delete(member, adventure)
    return redirect("adventures", member.campaign_id)
