from django.contrib.auth import login
from django.contrib.auth.views import LoginView, LogoutView
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaign.accounts import rate_limits, services
from campaign.accounts.access import may_sign_up
from campaign.accounts.forms import SignInForm, SignUpForm
from campaign.core.pages import posted
from campaign.core.policies import public

sign_in = public(LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm))
sign_out = public(LogoutView.as_view())


@public
def sign_up(request: HttpRequest) -> HttpResponse:
    onward = request.POST.get("next") or request.GET.get("next", "")
    if not (onward.isprintable() and url_has_allowed_host_and_scheme(onward, {request.get_host()})):
        onward = ""
    if not may_sign_up():
        return render(request, "accounts/sign_up.html", {"next": onward}, status=403)
    form = SignUpForm(posted(request))
    if register(request, form):
        return HttpResponseRedirect(onward or "/")
    return render(request, "accounts/sign_up.html", {"form": form, "next": onward})


def register(request: HttpRequest, form: SignUpForm) -> bool:
    """Makes the account and signs it in, if the form was sent and is right."""
    if form.is_bound:
        rate_limits.SIGN_UPS.count(rate_limits.address_of(request))
    if not form.is_valid():
        return False
    typed = form.cleaned_data
    try:
        user = services.create_account(typed["username"], typed["password1"], typed.get("email", ""))
    except IntegrityError:
        form.add_error("username", _("That username is taken."))
        return False
    login(request, user)
    return True
