from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.catalogues.entries import copy_for, require_own, uses
from campaign.core.pages import PAGE_SIZE, page, posted
from campaign.core.search import matching
from campaign.creatures import access, services
from campaign.creatures.forms import CreatureForm
from campaign.creatures.models import Creature


@for_gms
def bestiary(request: HttpRequest, member: Member) -> HttpResponse:
    found = Paginator(matching(access.creatures(member), request.GET.get("q", "")), PAGE_SIZE)
    return page(request, "creatures/list.html", {"entries": found.get_page(request.GET.get("page"))})


@for_gms
def edit_creature(request: HttpRequest, member: Member, creature_id: int | None = None) -> HttpResponse:
    creature = None if creature_id is None else get_object_or_404(access.creatures(member), pk=creature_id)
    if creature:
        require_own(member, creature)
    form = CreatureForm(posted(request), initial=vars(creature or Creature()))
    if not form.is_valid():
        context = {"form": form, "creature": creature, "used_in": creature and uses(creature)}
        return render(request, "creatures/edit.html", context)
    if creature:
        services.change_creature(member, creature, form.changes)
    else:
        services.create_creature(member, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect("creatures", member.campaign_id)


@for_gms
@require_POST
def copy_creature(request: HttpRequest, member: Member, creature_id: int) -> HttpResponse:
    return redirect(copy_for(member, get_object_or_404(access.creatures(member), pk=creature_id)))


@for_gms
def delete_creature(request: HttpRequest, member: Member, creature_id: int) -> HttpResponse:
    creature = get_object_or_404(access.creatures(member), pk=creature_id)
    require_own(member, creature)
    if request.method != "POST":
        return render(request, "campaigns/delete_entry.html", {"entry": creature, "used_in": uses(creature)})
    services.delete_creature(member, creature)
    return redirect("creatures", member.campaign_id)
