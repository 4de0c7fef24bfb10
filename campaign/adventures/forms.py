from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.adventures.glance import WhatIf
from campaign.adventures.models import LEVELS, STATUSES, Adventure, PreparedCheck, Scene
from campaign.campaigns.models import Campaign
from campaign.characters.check_forms import SavedCheckForm
from campaign.characters.sheets import Sheet
from campaign.core import words
from campaign.core.editing import EditForm
from campaign.core.fields import Chips, NameField, NumberField, Segments, TextField, WordField, YesNoField
from campaign.core.forms import Form

PERCENTS = range(1, 100)


class AdventureForm(EditForm):
    name = NameField(label=_("Adventure name"))
    level = WordField(LEVELS, label=_("Meant to be"), widget=Segments)
    status = WordField(STATUSES, label=_("Status"), widget=Segments)
    gm_notes = TextField(label=_("The GM's notes"))


class SceneForm(EditForm):
    name = NameField(label=_("Scene name"))
    read_aloud = TextField(label=_("To read aloud"), rows=5)
    gm_notes = TextField(
        label=_("The GM's notes"),
        rows=5,
        help_text=_("In both, **stars** make bold text, and a line that starts with a dash makes a list."),
    )
    rest = YesNoField(label=_("The party can rest at the end of this scene"))


class WhatIfForm(Form):
    exhaustion = WordField(words.EXHAUSTION, label=_("Suppose"), empty=_("Exhaustion as it is now"))
    from_scene = forms.TypedChoiceField(label=_("From this scene on"), coerce=int, required=False)
    tired = forms.TypedMultipleChoiceField(
        label=_("Only for"),
        help_text=_("With nobody chosen, for everyone."),
        coerce=int,
        required=False,
        widget=Chips,
    )
    away = forms.TypedMultipleChoiceField(label=_("Suppose away"), coerce=int, required=False, widget=Chips)

    def __init__(self, data: Any, scenes: Sequence[Scene], party: Sequence[tuple[int, str]]) -> None:
        super().__init__(data)
        self.positions = {scene.pk: scene.position for scene in scenes}
        self.choose(from_scene=[(scene.pk, scene.name) for scene in scenes], tired=party, away=party)

    def what_if(self) -> WhatIf:
        if not self.is_valid():
            return WhatIf()
        chosen = self.cleaned_data
        return WhatIf(
            chosen["exhaustion"], chosen["tired"], chosen["away"], self.positions.get(chosen["from_scene"], 0)
        )


class PreparedCheckForm(SavedCheckForm):
    aim_percent = NumberField(PERCENTS, label=_("Wanted chance, in percent"), required=False, blank=None)
    aim_character = forms.TypedChoiceField(label=_("For"), coerce=int, required=False)

    def __init__(
        self, data: QueryDict, campaign: Campaign, party: Sequence[Sheet], row: PreparedCheck | None
    ) -> None:
        super().__init__(data, campaign, row)
        self.choose(aim_character=[(sheet.id, sheet.name) for sheet in party])


class TargetField(forms.ModelChoiceField):
    def label_from_instance(self, row: Any) -> str:
        return f"{row.campaign}: {row}" if isinstance(row, Adventure) else str(row)


class CopyForm(Form):
    def __init__(self, data: Any, targets: QuerySet[Campaign] | QuerySet[Adventure], here: int) -> None:
        super().__init__(data)
        self.fields["target"] = TargetField(
            targets, label=_("Put the copy in"), initial=here, empty_label=None
        )
