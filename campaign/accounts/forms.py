from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.accounts import services
from campaign.accounts.access import account
from campaign.accounts.models import ApiToken, User
from campaign.accounts.passwords import confirm_password
from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import NameField, Segments
from campaign.core.forms import Form, ModelForm
from campaign.core.text import plain

EMAIL_LENGTH = User._meta.get_field("email").max_length
_GOOD_PASSWORD = _("At least 8 characters, and not a common password.")


class EmailField(forms.EmailField):
    def __init__(self) -> None:
        super().__init__(
            label=_("E-mail address"),
            help_text=_(
                "Optional. It is only for signing in and for a forgotten password, "
                "and your group does not see it."
            ),
            required=False,
            max_length=EMAIL_LENGTH,
            widget=forms.EmailInput({"dir": "ltr", "autocomplete": "email"}),
        )

    def to_python(self, value: Any) -> str:
        # Pasted from a Hebrew message, an address brings direction marks along.
        return plain(super().to_python(value) or "")


class PasswordField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "current-password"})
        super().__init__(**{"label": _("Your password"), "strip": False, "widget": widget, **options})


class SignUpForm(auth_forms.UserCreationForm):
    email = EmailField()
    field_order = ["username", "password1", "password2", "email"]

    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": auth_forms.UsernameField}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = _GOOD_PASSWORD
        self.fields["password2"].help_text = ""
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        username = User.normalize_username(self.cleaned_data["username"])
        if User.objects.named(username).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return str(username)


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": _("The name or the password is wrong. In a password, letter case counts.")
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field = self.fields["username"]
        field.label, field.widget.attrs["maxlength"] = _("Username or e-mail address"), EMAIL_LENGTH


class NewPasswordForm(auth_forms.SetPasswordForm):
    def __init__(self, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.fields["new_password1"].help_text = _GOOD_PASSWORD
        self.fields["new_password2"].help_text = ""


class PasswordChangeForm(NewPasswordForm):
    old_password = PasswordField()
    field_order = ["old_password"]

    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(account(request), data)
        self.request = request

    def clean(self) -> dict[str, Any] | None:
        if password := self.cleaned_data.get("old_password"):
            confirm_password(self.request, account(self.request), password, "old_password")
        return super().clean()


class DetailsForm(EditForm):
    unstored = ("password",)

    language = db.formfield(
        User, "language", choices=[*settings.LANGUAGES, ("", _("As the device"))], widget=Segments
    )
    email = EmailField()
    password = PasswordField(required=False, help_text=_("Needed only to change the e-mail address."))

    def __init__(self, data: Any, request: HttpRequest) -> None:
        user = account(request)
        super().__init__(data, initial={"email": user.email, "language": user.language})
        self.request = request

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if not self.errors:
            services.check_details(self.request, account(self.request), self.merged)
        return cleaned


class TokenForm(ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]


class ForgotForm(Form):
    who = NameField(label=_("Username or e-mail address"), max_length=EMAIL_LENGTH)
