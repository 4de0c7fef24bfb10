"""The table: the GM's screen, and what a player sees of it."""

from typing import Any

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

import rules
from campaign.adventures import access as adventures
from campaign.adventures.models import PreparedCheck, Scene
from campaign.adventures.odds import party_odds
from campaign.adventures.views.treasure import treasure_panel
from campaign.campaigns import history
from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled, compiled_values
from campaign.characters import sheets
from campaign.characters.access import characters, saved_conditions
from campaign.characters.services import book_key
from campaign.core.pages import PAGE_SIZE
from campaign.core.templatetags import folds
from campaign.encounters.access import encounters
from campaign.encounters.assessment import party_from
from campaign.encounters.display import ShownAssessment
from campaign.game import words
from campaign.journal.shown import standing
from campaign.live import Topic, topics
from campaign.pictures.models import Picture
from campaign.table import access, log, timeline
from campaign.table.forms import CallForm
from campaign.table.lines import lines
from campaign.table.roster import Roster
from campaign.table.seat import seat_of
from campaign.table.services import fights
from campaign.table.views.creatures import acting_card

MOST_SCENES, MOST_CHECKS = 500, 100
SAVES = {attribute.value: rules.Check(rules.RollKind.SAVE, [attribute]) for attribute in rules.Attribute}


@for_members
def table(request: HttpRequest, member: Member) -> HttpResponse:
    if not member.is_gm:
        return _for_a_player(request, member)
    listed = sheets.party_rows(request, member)
    rows, whole = list(listed), not listed.has_other_pages()
    party = sheets.sheets_of(member, rows)
    calls = access.calls_on_screen(member, None if whole else tuple(sheet.id for sheet in party))
    latest = timeline.latest(member)
    context: dict[str, Any] = {
        "id": member.campaign_id,
        "calls": [log.known_call(member, call, party) for call in calls],
        "older_calls": len(calls) == access.MOST_CALLS,
        "rolls": latest,
        "any_held": any(entry.held for entry in latest),
    }
    if topics.only_about(request, [Topic.CALLS, Topic.LOG]):
        return topics.parts(request, {"table/open_calls.html": context, "table/latest.html": context})
    stage, fight = access.stage(member), access.running_fight(member)
    context |= {
        "entries": listed,
        "stage": stage,
        "standing": standing(member),
        "audience": [sheet for sheet in party if sheet.player],
        "fight": fight,
        "last_change": history.latest(member),
        **_scene(member, stage.scene),
        **treasure_panel(request, member, stage.scene),
        **_party(party),
    }
    if not fight or folds.is_drawn(request, "calling"):
        context |= call_panel(request, member, party)
    if not stage.scene or folds.is_drawn(request, "scenes"):
        context["scenes"] = list(_scenes_to_go_to(member)[:MOST_SCENES])
    if folds.PARAMETER in request.GET:
        context["saved_conditions"] = tuple(saved_conditions(member).values_list("pk", "name", "hidden"))
    if fight:
        roster = Roster(fight, member.campaign, rows if whole else None)
        context |= {
            "rows": lines(request, roster, context["party"]),
            "acting": roster.acting,
            "closed_folds": folds.Folds.closed(request),
        }
        context |= acting_card(request, member, roster)
        context["card_query"] = "" if whole else f"page={listed.number}&"
        context["shown"] = ShownAssessment(
            fights.assess(member.campaign, fight, party_from(party) if whole else None)
        )
    else:
        if stage.scene and stage.scene.encounter:
            prefetch_related_objects([stage.scene.encounter], "foes")
            context["fought"] = access.fights(member).filter(encounter=stage.scene.encounter).exists()
        context["encounters"] = list(
            encounters(member)
            .exclude(scene__adventure__archived=True)
            .reverse()
            .values("pk", "name")[:PAGE_SIZE]
        )
    return render(request, "table/screen.html", context)


def _party(party: list[sheets.Sheet]) -> dict[str, Any]:
    return {
        "party": [
            (sheet, {name: sheet.rate(check).value for name, check in SAVES.items()}) for sheet in party
        ],
        "counted": any(sheet.counters for sheet in party),
        "anyone_tired": any(sheet.exhaustion.level for sheet in party if sheet.present),
        "shared_conditions": _book_conditions(party),
    }


def _for_a_player(request: HttpRequest, member: Member) -> HttpResponse:
    """Its tabs lead back to the sheet that the player came from, or else to their first."""
    own = {str(pk): pk for pk in characters(member).order_by("retired", "pk").values_list("pk", flat=True)}
    context = {
        "seat": seat_of(member),
        "rolls": timeline.latest(member),
        "character_id": own.get(request.GET.get("sheet", ""), next(iter(own.values()), None)),
    }
    return render(request, "table/player.html", context)


def _book_conditions(party: list[sheets.Sheet]) -> list[str]:
    held = {book_key(it.name) for sheet in party if sheet.present for it in sheet.conditions}
    return [key for key in words.CONDITIONS if key in held]


def _scenes_to_go_to(member: Member) -> QuerySet[Scene]:
    rows = adventures.scenes(member).filter(adventure__archived=False).order_by("-adventure", "position")
    return rows.only("name", "adventure__name")


@compiled_values
def _scene_ids(adventure_id: int) -> QuerySet[Any, Any]:
    return Scene.objects.filter(adventure=adventure_id).values_list("pk")


@compiled_values
def _picture_ids(scene_id: int) -> QuerySet[Any, Any]:
    return Picture.objects.filter(scenes=scene_id).values_list("pk")


def _scene(member: Member, scene: Scene | None) -> dict[str, Any]:
    order = [pk for (pk,) in _scene_ids(scene.adventure_id)] if scene else []
    place = order.index(scene.pk) if scene and scene.pk in order else 0
    return {
        "scene": scene,
        "scene_pictures": [pk for (pk,) in _picture_ids(scene.pk)] if scene else [],
        "previous_scene": order[place - 1] if place else None,
        "next_scene": order[place + 1] if place + 1 < len(order) else None,
        "checks": _checks(member, scene.pk if scene else None),
    }


@compiled()
def _checks(member: Member, scene_id: int | None) -> QuerySet[PreparedCheck]:
    rows = adventures.checks(member).filter(Q(scene=None) | Q(scene=scene_id), creature=None)
    return rows.order_by("scene", "id")[:MOST_CHECKS]


def call_panel(request: HttpRequest, member: Member, party: list[sheets.Sheet]) -> dict[str, Any]:
    data = (request.POST if request.method == "POST" else request.GET).copy()
    # The address may still name those of another page of the party.
    data.setlist("characters", [str(it.id) for it in party if str(it.id) in data.getlist("characters")])
    form = CallForm(data, member.campaign, [(sheet.id, sheet.name) for sheet in party])
    if not form.is_valid():
        return {"form": form}
    chosen = form.cleaned_data["characters"]
    called = [sheet for sheet in party if (sheet.id in chosen if chosen else sheet.standing)]
    return {"form": form, "odds": party_odds(called, form.check, form.cleaned_data["dice"])}


@for_gms
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    party = list(sheets.party_page(request, member))
    return render(request, "table/call_swaps.html", call_panel(request, member, party))
