from typing import Any

from django import forms

from campaign.core import db
from campaign.core.fields import TEXT_LENGTH


class AdminForm(forms.ModelForm):
    """The admin once took texts of any length. One that is over the limit may stay as long as it is."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, stored in self.initial.items():
            if isinstance(stored, str) and len(stored) > TEXT_LENGTH and self.instance.pk:
                widget = self.fields[name].widget
                self.fields[name] = db.formfield(
                    type(self.instance), name, max_length=len(stored), widget=widget
                )
