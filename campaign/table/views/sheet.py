"""A character's sheet, with the rolls that wait for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.campaigns import history
from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.characters import services, sheets
from campaign.characters.forms import NotesForm
from campaign.characters.views.inventory import gear_panel
from campaign.characters.views.sheet import roll_panel
from campaign.core.pages import autosaved, posted
from campaign.table import timeline
from campaign.table.seat import seat_of
from campaign.table.usual_rolls import usual_rolls


@for_members
def sheet(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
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
