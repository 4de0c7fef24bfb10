"""The running encounter, the current scene, and the record of past encounters."""

from collections.abc import Sized

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.adventures.access import adventures, scenes
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import no_such_row, read_row
from campaign.characters.access import characters
from campaign.characters.models import ROUNDS
from campaign.core.fields import TextField
from campaign.core.pages import paginated, posted, suggestions
from campaign.core.parsers import IDS, read_number, read_yes_no
from campaign.creatures.access import creatures
from campaign.encounters.access import encounters
from campaign.game import words
from campaign.game.free_rows import COUNTER
from campaign.table import access
from campaign.table.forms import EndForm, OrderRowForm
from campaign.table.models import Fight
from campaign.table.services import fights
from campaign.table.services.scenes import finish, scene_to_go_on_from
from campaign.table.views.rolls import to_table

MARKS = ("down", "fled", "back", "more", "reveal")


def _fight(member: Member, fight_id: int) -> Fight:
    return get_object_or_404(access.fights(member), pk=fight_id)


@for_gms
@require_POST
def start(request: HttpRequest, member: Member) -> HttpResponse:
    """Starting the encounter that is already running just leads to it."""
    wanted, running = request.POST.get("encounter"), access.running_fight(member)
    encounter = read_row(wanted, encounters(member)) if wanted else None
    if not running or running.encounter != encounter:
        fights.start(member, encounter)
    return to_table(request, member)


@for_gms
@require_POST
def change(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    """The next round is named, not stepped to, so that two GMs' taps pass one round."""
    sent, changes = request.POST, dict[str, object]()
    if "round" in sent:
        changes["round"] = read_number(sent["round"], ROUNDS)
    if "last_round" in sent:
        changes["last_round"] = read_number(sent["last_round"], ROUNDS) if sent["last_round"] else None
    if "hint_given" in sent:
        changes["hint_given"] = read_yes_no(sent["hint_given"])
    fights.change(member, _fight(member, fight_id), changes)
    return to_table(request, member)


@for_gms
def reinforce(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight = _fight(member, fight_id)
    if request.method != "POST":
        found = suggestions(request, creatures(member))
        return render(request, "table/found_creatures.html", {"fight": fight, "creatures": found})
    if "tier" in request.POST:
        fights.reinforce(member, fight, {"tier": words.TIERS.read(request.POST["tier"])})
    else:
        creature = read_row(request.POST.get("creature", ""), creatures(member))
        fights.reinforce(member, fight, {"creature": creature})
    return to_table(request, member)


@for_gms
@require_POST
def mark(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    """The button's name is the mark, and its value the row's place."""
    fight = _fight(member, fight_id)
    for name in MARKS:
        if name in request.POST:
            fights.mark(member, fight, _place(request.POST[name], fight.foes), name)
    return to_table(request, member)


def _place(typed: str, rows: Sized) -> int:
    if not rows:
        raise no_such_row()
    return read_number(typed, range(len(rows)))


@for_gms
@require_POST
def order(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight, sent = _fight(member, fight_id), request.POST
    rows = [dict(row) for row in fight.order]
    if "earlier" in sent:
        place = _place(sent["earlier"], rows)
        rows.insert(max(place - 1, 0), rows.pop(place))
    elif "remove" in sent:
        del rows[_place(sent["remove"], rows)]
    elif "more" in sent or "less" in sent:
        row = rows[_place(sent.get("more") or sent.get("less", ""), rows)]
        row["value"] = read_number(row["value"] + (1 if "more" in sent else -1), COUNTER)
    else:
        form = OrderRowForm(sent)
        form.require_valid()
        rows.append(form.cleaned_data)
    fights.change(member, fight, {"order": rows})
    return to_table(request, member)


@for_gms
def end(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight = _fight(member, fight_id)
    # Back from the table lands here.
    if fight.outcome and request.method != "POST":
        return redirect("table", member.campaign_id)
    fights.require_running(member, fight)
    form = EndForm(
        posted(request), fight, list(characters(member).filter(retired=False)), fights.treasure_of(fight)
    )
    if not form.is_valid():
        return render(request, "table/end.html", {"form": form, "fight": fight})
    fights.end(member, fight, **form.ending())
    return redirect("table", member.campaign_id)


@for_gms
def past_fights(request: HttpRequest, member: Member) -> HttpResponse:
    """A search leads to one of them, by its id."""
    fights = access.fights(member).exclude(outcome="")
    if "fight" in request.GET:
        fights = fights.filter(pk__lte=read_number(request.GET["fight"], IDS))
    listed = paginated(request, fights)
    return render(request, "table/past.html", {"entries": listed})


@for_gms
@require_POST
def set_stage(request: HttpRequest, member: Member) -> HttpResponse:
    sent, changes = request.POST, dict[str, object]()
    if "scene" in sent:
        changes["scene"] = read_row(sent["scene"], scenes(member)) if sent["scene"] else None
    if "adventure" in sent:
        changes["scene"] = scene_to_go_on_from(member, read_row(sent["adventure"], adventures(member)))
    if "finish" in sent:
        finish(member, read_row(sent["finish"], scenes(member)))
    if "read_aloud" in sent:
        changes["shown_text"] = read_row(sent["read_aloud"], scenes(member)).read_aloud
    elif "shown_text" in sent:
        changes["shown_text"] = TextField().clean(sent["shown_text"])
    fights.set_stage(member, changes)
    return to_table(request, member)
