from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.characters import access, services
from campaign.characters.forms import ConditionForm
from campaign.characters.models import SavedCondition
from campaign.core.pages import posted


@for_gms
def list_saved(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"saved": list(access.saved_conditions(member))}
    return render(request, "characters/saved_conditions.html", context)


@for_gms
def edit(request: HttpRequest, member: Member, condition_id: int | None = None) -> HttpResponse:
    if condition_id is None:
        condition = SavedCondition(effects=[services.BOOK_CONDITIONS["curse"].as_dict()])
    else:
        condition = get_object_or_404(access.saved_conditions(member), pk=condition_id)
    form = ConditionForm(posted(request), member.campaign, condition)
    if not form.is_valid():
        return render(request, "characters/condition.html", {"form": form, "saved": condition})
    if condition.pk:
        services.change_condition(member, condition, form.changes)
    else:
        services.save_condition(member, **form.cleaned_data)
    return redirect("saved-conditions", member.campaign_id)


@for_gms
def delete(request: HttpRequest, member: Member, condition_id: int) -> HttpResponse:
    condition = get_object_or_404(access.saved_conditions(member), pk=condition_id)
    if request.method != "POST":
        return render(request, "characters/delete_saved_condition.html", {"entry": condition})
    services.clear_condition(member, condition)
    return redirect("saved-conditions", member.campaign_id)
