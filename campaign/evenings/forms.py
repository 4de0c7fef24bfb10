from datetime import datetime, timedelta, timezone
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import NumberField
from campaign.core.forms import ModelForm
from campaign.evenings.models import Evening, NextEvening, Note
from campaign.evenings.services.evenings import require_to_come


class EveningForm(EditForm, ModelForm):
    class Meta:
        model = Evening
        fields = ["name", "recap"]


class NoteForm(EditForm, ModelForm):
    text = db.formfield(Note, "text", required=True)

    class Meta:
        model = Note
        fields = ["text", "shared"]


class _NewTimeInput(forms.DateTimeInput):
    """It starts empty, as only the browser knows the zone."""

    input_type = "datetime-local"

    def format_value(self, value: Any) -> str | None:
        return value if isinstance(value, str) else None


class NextEveningForm(EditForm):
    unstored = ("offset",)

    # Minutes east of UTC on that date, which static/js/times.js adds.
    offset = NumberField(range(-16 * 60, 16 * 60), required=False, blank=0)
    at = forms.DateTimeField(label=_("When"), widget=_NewTimeInput)
    place = db.formfield(NextEvening, "place")

    def keep_date_if_empty(self) -> None:
        self.fields["at"].required = False
        self.fields["at"].help_text = _("Left empty, the date stays.")

    def clean_at(self) -> datetime:
        zone = timezone(timedelta(minutes=self.cleaned_data.get("offset") or 0))
        typed = self.cleaned_data["at"]
        at: datetime = require_to_come(typed.replace(tzinfo=zone)) if typed else self.stored["at"]
        return at

    def essence(self, name: str, value: Any) -> Any:
        return value.timestamp() if isinstance(value, datetime) else value

    def version(self, name: str, value: Any) -> str:
        if isinstance(value, datetime):
            return render_to_string("evenings/next_time.html", {"next": {"at": value}})
        return super().version(name, value)


def read_line(key: str) -> tuple[str, datetime]:
    """From an event's `key`."""
    about, _mark, time = key.partition("@")
    try:
        at = datetime.fromisoformat(time)
    except ValueError:
        at = None
    if not (at and at.utcoffset() == timedelta() and about.isidentifier()):
        raise ValidationError(gettext("That line is no longer in the evening."))
    return about, at
