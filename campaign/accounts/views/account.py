"""The account page. Each of its forms has an address, which answers with the whole page."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.accounts import services
from campaign.accounts.access import account
from campaign.accounts.forms import DetailsForm, PasswordChangeForm, TokenForm
from campaign.accounts.views.preferences import remember_language
from campaign.core.pages import posted
from campaign.core.policies import signed_in


def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    context = {
        "details_form": DetailsForm(None, request),
        "password_form": PasswordChangeForm(None, request),
        "token_form": TokenForm(),
        "tokens": list(account(request).api_tokens.all()),
    }
    return render(request, "accounts/account.html", context | shown)


@signed_in
def account_page(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(posted(request), request)
    if form.is_valid():
        services.change_password(account(request), form.cleaned_data["new_password1"])
        update_session_auth_hash(request, account(request))
        messages.success(request, _("Your password has been changed."))
        return redirect("account")
    return _page(request, password_form=form)


@signed_in
def details(request: HttpRequest) -> HttpResponse:
    form = DetailsForm(posted(request), request)
    if not form.is_valid():
        return _page(request, details_form=form)
    services.change_details(account(request), form.changes)
    response, language = redirect("account"), form.merged["language"]
    remember_language(response, language)
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = language
    with translation.override(translation.get_language_from_request(request)):
        messages.success(request, _("Saved."))
    return response


@signed_in
def tokens(request: HttpRequest) -> HttpResponse:
    form = TokenForm(posted(request))
    if not form.is_valid():
        return _page(request, token_form=form)
    # No redirect: the token would have to wait in a cookie or in the session.
    return _page(request, new_token=services.make_token(account(request), form.cleaned_data["name"])[1])


@signed_in
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    services.revoke_token(get_object_or_404(account(request).api_tokens, pk=token_id))
    messages.success(request, _("The token no longer works."))
    return redirect("account")
