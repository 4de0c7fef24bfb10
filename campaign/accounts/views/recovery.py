"""A forgotten password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaign.accounts import rate_limits, resets, services
from campaign.accounts.forms import ForgotForm, NewPasswordForm
from campaign.core.pages import posted
from campaign.core.policies import public
from campaign.core.views import refusal


@public
def forgot(request: HttpRequest) -> HttpResponse:
    form = ForgotForm(posted(request)) if settings.SENDS_MAIL else None
    sent = False
    if form and form.is_valid():
        rate_limits.RESETS_BY_ADDRESS.count(rate_limits.address_of(request))
        sent = resets.mail_links(form.cleaned_data["who"])
        if not sent:
            form.add_error(None, _("The mail could not be sent. Try again later, or ask the site's admin."))
    return render(request, "accounts/forgot.html", {"form": form, "sent": sent})


@public
def reset(request: HttpRequest, code: str) -> HttpResponse:
    try:
        with rate_limits.DEAD_LINKS.counting_failures(rate_limits.address_of(request)):
            owner = resets.owner_of(code)
    except Http404:
        return refusal(request, 404, _("This link has expired or was already used. Ask for a new one."))
    form = NewPasswordForm(owner, posted(request))
    if form.is_valid():
        revoked = services.reset_password(owner, form.cleaned_data["new_password1"])
        login(request, owner)
        messages.success(request, _("Your password has been changed."))
        if revoked:
            messages.info(request, _("Your API tokens were revoked. Make new ones on the account page."))
        return redirect("home")
    return render(request, "accounts/reset.html", {"form": form, "owner": owner})
