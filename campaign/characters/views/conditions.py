from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.characters import access, services
from campaign.characters.forms import ConditionForm
from campaign.characters.models import Condition
from campaign.core.pages import changed, posted
from campaign.core.parsers import read_yes_no
from campaign.game import words


@for_gms
@require_POST
def add_from_book(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.character(member, character_id)
    services.add_book_condition(member, character, words.CONDITIONS.read(request.POST.get("condition", "")))
    return changed(request, f"{character.get_absolute_url()}#character")


@for_gms
def edit(
    request: HttpRequest, member: Member, character_id: int, condition_id: int | None = None
) -> HttpResponse:
    character = access.character(member, character_id)
    if condition_id is None:
        condition = Condition(effects=[services.BOOK_CONDITIONS["curse"].as_dict()])
    else:
        condition = get_object_or_404(access.conditions(member, character_id), pk=condition_id)
    form = ConditionForm(posted(request), member.campaign, condition)
    if not form.is_valid():
        return render(request, "characters/condition.html", {"form": form, "character": character})
    if condition.pk:
        services.change_condition(member, condition, form.changes)
    else:
        services.add_condition(member, character, **form.cleaned_data)
    return redirect(character)


@for_gms
@require_POST
def set_hidden(request: HttpRequest, member: Member, character_id: int, condition_id: int) -> HttpResponse:
    condition = get_object_or_404(access.conditions(member, character_id), pk=condition_id)
    services.change_condition(member, condition, {"hidden": read_yes_no(request.POST.get("hidden", "yes"))})
    return changed(request, f"{condition.character.get_absolute_url()}#character")


@for_gms
@require_POST
def clear(request: HttpRequest, member: Member, character_id: int, condition_id: int) -> HttpResponse:
    condition = get_object_or_404(access.conditions(member, character_id), pk=condition_id)
    services.clear_condition(member, condition)
    return changed(request, f"{condition.character.get_absolute_url()}#character")
