from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from campaign.accounts import resets
from campaign.accounts.models import User
from campaign.core.links import full_link


@admin.register(User)
class AccountAdmin(UserAdmin):
    actions = ["make_reset_links"]
    list_display = ["username", "email", "last_login", "is_staff", "is_active"]

    @admin.action(description=_("Make a link for choosing a new password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user, full_link(request, resets.path_for(user))) for user in users]
        return render(request, "accounts/reset_links.html", {"links": links})
