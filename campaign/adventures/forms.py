from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.adventures.glance import WhatIf
from campaign.adventures.models import Adventure, PreparedCheck, Scene
from campaign.campaigns.models import Campaign
from campaign.characters.check_forms import SavedCheckForm
from campaign.characters.models import SavedCondition
from campaign.characters.sheets import Sheet
from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import Chips, NumberField, WordField
from campaign.core.forms import Form, ModelForm
from campaign.game import words

PERCENTS = range(1, 100)


class AdventureForm(EditForm, ModelForm):
    class Meta:
        model = Adventure
        fields = ["name", "level", "status", "gm_notes"]


class SceneForm(EditForm, ModelForm):
    class Meta:
        model = Scene
        fields = ["name", "read_aloud", "gm_notes", "rest", "chapter"]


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


class PreparedCheckForm(EditForm, SavedCheckForm):
    on_failure = db.formfield(PreparedCheck, "on_failure")
    condition = forms.ModelChoiceField(
        SavedCondition.objects.none(),
        label=_("A condition for those who fail"),
        required=False,
        empty_label=_("No condition"),
    )
    aim_percent = NumberField(PERCENTS, label=_("Wanted chance, in percent"), required=False, blank=None)
    aim_character = forms.TypedChoiceField(label=_("For"), coerce=int, required=False)

    def __init__(
        self, data: QueryDict, campaign: Campaign, party: Sequence[Sheet], row: PreparedCheck | None
    ) -> None:
        super().__init__(data, campaign, row)
        self.fields["aim_percent"].widget.attrs["data-enter"] = "save-aimed"
        self.choose(aim_character=[(sheet.id, sheet.name) for sheet in party])
        cast(forms.ModelChoiceField, self.fields["condition"]).queryset = campaign.saved_conditions.all()
        if row and (opened := SavedCheckForm(QueryDict(), campaign, row)).is_valid():
            self.initial = opened.cleaned_data | {"on_failure": row.on_failure, "condition": row.condition}
            for name, value in (("on_failure", row.on_failure), ("condition", row.condition_id or "")):
                cast(QueryDict, self.data).setdefault(name, str(value))
        self.unstored = ("preset", *(name for name in self.fields if name not in self.initial))

    def saved_fields(self) -> dict[str, Any]:
        return self.fields_of(self.merged) | {name: self.merged[name] for name in ("on_failure", "condition")}


class TargetField(forms.ModelChoiceField):
    def label_from_instance(self, row: Any) -> str:
        return f"{row.campaign}: {row}" if isinstance(row, Adventure) else str(row)


class CopyForm(Form):
    def __init__(self, data: Any, targets: QuerySet[Campaign] | QuerySet[Adventure], here: int) -> None:
        super().__init__(data)
        self.fields["target"] = TargetField(
            targets, label=_("Put the copy in"), initial=here, empty_label=None
        )
