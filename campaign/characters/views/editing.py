"""Making, changing and deleting a character."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.services import add_skills
from campaign.characters import access, services
from campaign.characters.forms import CharacterForm
from campaign.core.pages import changed, posted
from campaign.core.text import isolate


@for_members
def edit_character(request: HttpRequest, member: Member, character_id: int | None = None) -> HttpResponse:
    character = None if character_id is None else access.character(member, character_id)
    if not (character or access.may_create(member)):
        raise PermissionDenied(_("In this campaign only a GM makes characters."))
    form = CharacterForm(posted(request), member, character)
    if not form.is_valid():
        context = {"form": form, "character_id": character_id, "name": character and character.name}
        context["portrait"] = character and character.picture_id
        return render(request, "characters/edit.html", context)
    if names := form.new_skill_names():
        add_skills(member, names)
    if character:
        services.change_character(member, character, form.character_changes())
        return redirect(character)
    character = services.create_character(member, **form.character_changes())
    if not member.is_gm:
        return redirect(character)
    # A GM is making a party, not about to roll.
    messages.success(request, _("%(name)s has joined the party.") % {"name": isolate(character.name)})
    return redirect("character-new" if "another" in request.POST else "party", member.campaign_id)


@for_gms
@require_POST
def answer_proposal(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    """The button's name is the answer, and its value the skill."""
    character, accept = access.character(member, character_id), "accept" in request.POST
    services.answer_proposal(
        member, character, request.POST.get("accept" if accept else "decline", ""), accept=accept
    )
    return changed(request, reverse("party", args=[member.campaign_id]))


@for_gms
def delete_character(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.character(member, character_id)
    if request.method != "POST":
        return render(request, "characters/delete.html", {"character": character})
    services.delete_character(member, character)
    return redirect("party", member.campaign_id)
