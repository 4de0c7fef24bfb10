"""Plain dice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.characters.access import characters
from campaign.core import db
from campaign.core.pages import changed
from campaign.core.parsers import read_yes_no
from campaign.game.dice import read_throw
from campaign.table import access
from campaign.table.models import Throw
from campaign.table.services import throws
from campaign.table.views.rolls import to_table


@for_members
@require_POST
def throw(request: HttpRequest, member: Member) -> HttpResponse:
    """A button in a text sends its dice, and has the rest in its address."""
    sent = request.GET.dict() | request.POST.dict()
    character = read_row(sent["character"], characters(member)) if sent.get("character") else None
    name = db.formfield(Throw, "name").clean(sent.get("for", ""))
    throws.throw(
        member, read_throw(sent.get("throw", "")), character, name, read_yes_no(sent.get("private", ""))
    )
    if not read_yes_no(sent.get("stay", "yes")):
        return redirect("table", member.campaign_id)
    return changed(request, character.get_absolute_url()) if character else to_table(request, member)


@for_gms
@require_POST
def show(request: HttpRequest, member: Member, throw_id: int) -> HttpResponse:
    throws.change_privacy(member, get_object_or_404(access.throws(member), pk=throw_id), {"private": False})
    return to_table(request, member)
