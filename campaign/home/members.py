"""The members page. It is one of the first steps, and points to the next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.campaigns import access, services
from campaign.campaigns.access import for_members
from campaign.campaigns.forms import InviteForm
from campaign.campaigns.invitations import invite_link
from campaign.campaigns.models import Member
from campaign.core.pages import posted
from campaign.home.first_steps import step_after
from campaign.hosting.network import is_local


@for_members
def members(request: HttpRequest, member: Member) -> HttpResponse:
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
