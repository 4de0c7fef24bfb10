from datetime import datetime, timedelta, timezone

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import NumberField
from campaign.core.forms import ModelForm
from campaign.evenings.models import Evening, NextEvening, Note


class EveningForm(EditForm, ModelForm):
    class Meta:
        model = Evening
        fields = ["name", "recap"]


class NoteForm(EditForm, ModelForm):
    text = db.formfield(Note, "text", required=True)

    class Meta:
        model = Note
        fields = ["text", "shared"]


class NextEveningForm(EditForm):
    # The date's box starts empty, as only the browser knows the zone. A typed date replaces the last.
    unstored = ("at", "offset")

    at = forms.DateTimeField(label=_("When"), widget=forms.DateTimeInput({"type": "datetime-local"}))
    place = db.formfield(NextEvening, "place")
    # Minutes east of UTC on that date, which static/js/times.js adds.
    offset = NumberField(range(-16 * 60, 16 * 60), required=False, blank=0)

    def keep_date_if_empty(self) -> None:
        self.fields["at"].required = False
        self.fields["at"].help_text = _("Left empty, the date stays.")

    @property
    def new_date(self) -> dict[str, datetime]:
        at, offset = self.cleaned_data["at"], self.cleaned_data["offset"]
        return {"at": at.replace(tzinfo=timezone(timedelta(minutes=offset or 0)))} if at else {}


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
