from typing import Any

from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User


class SignUpForm(auth_forms.UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}
        labels = {"username": _("Username")}
        help_texts = {
            "username": _("Letters in any language and digits, with no spaces. Your group will see it.")
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["password2"].help_text = ""


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = _("At least 8 characters, and not a common password.")
        self.fields["new_password2"].help_text = ""
