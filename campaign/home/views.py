from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

import rules
from campaign.accounts.access import account
from campaign.campaigns import access, services
from campaign.campaigns.access import for_members
from campaign.campaigns.forms import InviteForm
from campaign.campaigns.invitations import invite_link
from campaign.campaigns.models import PLAYER, Member
from campaign.characters import access as character_access
from campaign.characters.sheets import party_page
from campaign.characters.views.inventory import gear_panel
from campaign.core.pages import posted
from campaign.core.policies import public, signed_in
from campaign.encounters.access import encounters
from campaign.encounters.advice import EXPECT, percent_range
from campaign.encounters.display import show_all
from campaign.home.first_steps import step_after
from campaign.home.sample import create_played_sample
from campaign.home.welcome import welcome
from campaign.hosting.network import is_local
from campaign.table.seat import seat_of

LATEST_ENCOUNTERS = 6
ORDINARY_RATING = 10


@public
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return welcome(request)
    return render(request, "home/dashboard.html", {"memberships": list(access.memberships(account(request)))})


@signed_in
@require_POST
def add_sample(request: HttpRequest) -> HttpResponse:
    return redirect(create_played_sample(account(request)).campaign)


@public
def rules_page(request: HttpRequest) -> HttpResponse:
    context = {
        "ladder": [(dice, dice.chance(ORDINARY_RATING)) for dice in rules.LADDER],
        "tiers": list(rules.Tier),
        "expect": EXPECT,
        "ranges": {band: percent_range(band) for band in rules.Band},
    }
    return render(request, "home/rules.html", context)


@for_members
def party(request: HttpRequest, member: Member) -> HttpResponse:
    listed = party_page(request, member)
    retired = character_access.characters(member).filter(retired=True).select_related(None)
    context: dict[str, Any] = {
        "party": listed,
        "retired": list(retired.only("name", "campaign")),
        "may_create": character_access.may_create(member),
        "editable": character_access.editable(member),
        **gear_panel(request, member),
    }
    if member.is_gm:
        context["step"] = step_after("character-new", member)
        context["waiting"] = list(access.members(member).filter(role=PLAYER, characters=None))
        context["encounters"] = show_all(member.campaign, encounters(member).reverse()[:LATEST_ENCOUNTERS])
    else:
        context["seat"] = seat_of(member)
        context["companions"] = list(character_access.party(member).exclude(player=member))
    return render(request, "home/party.html", context)


@for_members
def members(request: HttpRequest, member: Member) -> HttpResponse:
    """One of the first steps, so it points to the next."""
    form = InviteForm(posted(request))
    if form.is_valid():
        services.invite(member, **form.cleaned_data)
        return redirect("members", member.campaign_id)
    invites = [(it, invite_link(request, it)) for it in access.invites(member).reverse()]
    context = {
        "members": list(access.members(member)),
        "step": step_after("members", member),
        "invites": invites,
        "form": form,
        "only_local": any(is_local(link) for _invite, link in invites),
    }
    return render(request, "campaigns/members.html", context)
