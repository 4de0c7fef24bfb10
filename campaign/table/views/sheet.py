"""A character's sheet, with the rolls that wait for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.campaigns import history
from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.characters import access, services, sheets
from campaign.characters.forms import NotesForm
from campaign.characters.ready_made import ready_made
from campaign.characters.views.inventory import gear_panel
from campaign.characters.views.sheet import roll_panel
from campaign.core.pages import autosaved, posted
from campaign.live import Topic, topics
from campaign.table import timeline
from campaign.table.foes import seen_fight
from campaign.table.seat import own_rolls, seat_of, shown_to
from campaign.table.usual_rolls import usual_rolls


@for_members
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    if not member.is_gm and (
        about := topics.only_about(request, [Topic.CALLS, Topic.ANSWER, Topic.SHOWN, Topic.FIGHT])
    ):
        return _parts(request, member, character_id, about)
    character = sheets.load(member, character_id)
    context = roll_panel(
        request, member, character, sheets.excerpts_of([character], sheets.DESCRIPTION_LENGTH)
    )
    notes = NotesForm(posted(request), context["sheet"].notes, context["sheet"].gm_notes)
    if notes.is_valid():
        services.change_character(member, character, notes.changes)
    if answer := autosaved(request, notes, character):
        return answer
    context |= {"notes": notes, "last_change": history.latest(member, character), "player": character.player}
    context |= gear_panel(request, member)
    context["seat"] = seat_of(member, context["sheet"])
    context["usual_rolls"] = usual_rolls(member, context["sheet"], context["form"].ready_made)
    context["thrown"] = timeline.last_thrown(member, character.pk)
    return render(request, "characters/sheet.html", context)


def _parts(request: HttpRequest, member: Member, character_id: int, about: set[str]) -> HttpResponse:
    character = access.character(member, character_id)
    parts: dict[str, dict[str, object]] = {}
    if about & {Topic.CALLS, Topic.ANSWER}:
        access.with_belongings([character])
        known = sheets.sheet_of(character, member.campaign, secrets=False)
        parts["table/turns.html"] = {"seat": own_rolls(member, known)}
        if Topic.ANSWER in about:
            usual = usual_rolls(member, known, ready_made(member.campaign))
            parts["table/usual_rolls.html"] = {"usual_rolls": usual}
            parts["table/own_result.html"] = parts["table/turns.html"]
    if Topic.SHOWN in about:
        parts["table/shown.html"] = {"seat": shown_to(member)}
    if Topic.FIGHT in about:
        parts["table/seen_fight.html"] = {"seen": seen_fight(member.campaign), "own_id": character.pk}
    return topics.parts(request, parts)
