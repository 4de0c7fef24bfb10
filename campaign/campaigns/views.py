from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.accounts.access import account, may_sign_up
from campaign.accounts.forms import SignUpForm
from campaign.accounts.views.auth import register
from campaign.campaigns import access, account_deletion, services
from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.forms import (
    DeleteAccountForm,
    DeleteCampaignForm,
    NewCampaignForm,
    RemoveMemberForm,
    SettingsForm,
)
from campaign.campaigns.invitations import invite_link, qr_code
from campaign.campaigns.models import GM, MEMBER_ROLES, Member
from campaign.core.pages import posted, saved
from campaign.core.policies import public, signed_in
from campaign.core.views import refusal


@signed_in
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        return redirect(services.create_campaign(account(request), form.cleaned_data["name"]).campaign)
    return render(request, "campaigns/new.html", {"form": form})


@for_gms
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    form = SettingsForm(posted(request), member.campaign)
    if form.is_valid():
        services.change_campaign(member, form.campaign_changes())
        return saved(request, "settings", member.campaign_id)
    return render(request, "campaigns/settings.html", {"form": form})


@for_gms
def delete_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    form = DeleteCampaignForm(posted(request), member.campaign)
    if form.is_valid():
        services.delete_campaign(member)
        return redirect("home")
    return render(request, "campaigns/delete.html", {"form": form})


@for_gms
def invite_qr(request: HttpRequest, member: Member, invite_id: int) -> HttpResponse:
    invite = get_object_or_404(access.invites(member), pk=invite_id)
    return HttpResponse(qr_code(invite_link(request, invite)), "image/svg+xml")


@for_gms
@require_POST
def revoke(request: HttpRequest, member: Member, invite_id: int) -> HttpResponse:
    services.revoke(member, get_object_or_404(access.invites(member), pk=invite_id))
    messages.success(request, _("The link no longer works."))
    return redirect("members", member.campaign_id)


@for_gms
@require_POST
def set_role(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = get_object_or_404(access.members(member), pk=member_id)
    services.set_role(member, other, MEMBER_ROLES.read(request.POST.get("role", "")))
    return redirect("members", member.campaign_id)


@for_members
def remove(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = get_object_or_404(access.members(member), pk=member_id)
    leaving = other == member
    if not leaving:
        services.require_gm(member)
    form = RemoveMemberForm(posted(request), initial={"revoke_invites": other.is_gm})
    if not form.is_valid():
        # Their own links go with them anyway.
        links = access.invites(member).filter(expires_at__gt=timezone.now()).exclude(created_by=other)
        context = {"other": other, "leaving": leaving, "form": None if leaving or not links else form}
        return render(request, "campaigns/remove.html", context)
    services.remove(member, other, **form.cleaned_data)
    return redirect("home") if leaving else redirect("members", member.campaign_id)


@public
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A newcomer signs up on this same page, and lands in the campaign."""
    try:
        invite = access.open_invite(request, code)
    except Http404:
        return refusal(
            request, 404, _("This invitation has expired or was revoked. Ask your GM for a new link.")
        )
    if not (request.user.is_authenticated or may_sign_up(invited=True)):
        return render(request, "campaigns/join.html", {"invite": invite})
    if request.user.is_authenticated and (member := access.member_already(account(request), invite)):
        if invite.role == GM and not member.is_gm:
            messages.info(
                request,
                _(
                    "You are a player here already, and a link changes no role. "
                    "A GM can make you a GM, under Members."
                ),
            )
        return redirect(invite.campaign)
    form = None if request.user.is_authenticated else SignUpForm(posted(request))
    if form and form.is_bound:
        access.wait_until_free(invite.campaign_id)
    if request.method == "POST" and (form is None or register(request, form)):
        return redirect(services.accept(invite, account(request)).campaign)
    return render(request, "campaigns/join.html", {"invite": invite, "form": form})


@signed_in
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(posted(request), request)
    if form.is_valid():
        agreed = [int(it) for it in request.POST.getlist("campaigns") if it.isdecimal() and len(it) < 20]
        try:
            account_deletion.delete_own_account(
                account(request), agreed, only_admin="only_admin" in request.POST
            )
        except ValidationError as error:
            form.add_error(None, error)
        else:
            logout(request)
            messages.success(request, _("The account has been deleted."))
            return redirect("home")
    context = {"form": form, "plan": account_deletion.plan_deletion(account(request))}
    return render(request, "campaigns/delete_account.html", context)
