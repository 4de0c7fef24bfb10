from typing import Any, cast

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from campaign.accounts import resets, services
from campaign.accounts.models import User
from campaign.core.pages import full_link

_ACTIONS = {"add": _("Add"), "change": _("Edit"), "delete": _("Delete"), "view": _("Show")}


class PermissionsField(forms.ModelMultipleChoiceField):
    """Django stores a permission's name in English, and offers some that open no page of the admin."""

    def label_from_instance(self, permission: Any) -> str:
        model = permission.content_type.model_class()._meta
        return f"{capfirst(model.verbose_name_plural)}: {_ACTIONS[permission.codename.partition('_')[0]]}"


class TickedPermissions(admin.ModelAdmin):
    """Tick boxes, since the two-list chooser has no Hebrew."""

    filter_horizontal = ()

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.related_model is Permission:
            kinds = ContentType.objects.get_for_models(*filter(admin.site.is_registered, apps.get_models()))
            permissions = Permission.objects.filter(content_type__in=kinds.values())
            options |= {
                "form_class": PermissionsField,
                "queryset": permissions.select_related("content_type"),
            }
        return db_field.formfield(widget=forms.CheckboxSelectMultiple, **options)


class NewAccountForm(AdminUserCreationForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # It speaks of single sign-on, which this site lacks, and only in English.
        self.fields["usable_password"].help_text = ""


class AccountPasswordForm(AdminPasswordChangeForm):
    usable_password_help_text = ""

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit)
        services.revoke_tokens(cast(User, user))
        return user


class AccountForm(UserChangeForm):
    def clean(self) -> dict[str, Any] | None:
        stays = all(self.cleaned_data.get(name) for name in ("is_active", "is_staff", "is_superuser"))
        if not stays and services.only_admins([self.instance]):
            raise forms.ValidationError(_("This is the site's only admin. Make another one first."))
        return super().clean()


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(TickedPermissions):
    ordering = ["name"]


class AccountAdmin(TickedPermissions, UserAdmin):
    form = AccountForm
    add_form = NewAccountForm
    change_password_form = AccountPasswordForm
    readonly_fields = ["last_login", "date_joined"]
    actions = ["make_reset_links"]
    list_display = ["username", "email", "last_login", "is_staff", "is_active"]

    @admin.action(description=_("Make a link for choosing a new password"), permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user, user.is_active and full_link(request, resets.path_for(user))) for user in users]
        return render(request, "accounts/reset_links.html", {"links": links})
