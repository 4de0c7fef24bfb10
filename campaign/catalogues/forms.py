from typing import Any

from django import forms

from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import TEXT_LENGTH


class AdminEditForm(forms.ModelForm, EditForm):
    """Django saves what is in `cleaned_data`, so of the stored fields only the changes stay there."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A formset adds fields of its own later.
        self.edited = set(self.fields) if self.instance.pk else set()

    @property
    def unstored(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(name for name in self.fields if name not in self.edited)

    def clean(self) -> dict[str, Any]:
        super().clean()
        sent = EditForm.clean(self)
        return sent if self.errors else {name: sent[name] for name in self.unstored} | self.changes


class AdminForm(AdminEditForm):
    """The admin once took texts of any length. One that is over the limit may stay as long as it is."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, stored in self.initial.items():
            if isinstance(stored, str) and len(stored) > TEXT_LENGTH and self.instance.pk:
                widget = self.fields[name].widget
                self.fields[name] = db.formfield(
                    type(self.instance), name, max_length=len(stored), widget=widget
                )
