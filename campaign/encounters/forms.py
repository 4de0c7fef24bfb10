from dataclasses import asdict
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import NumberField, YesNoField
from campaign.core.forms import BoundRows, ModelForm, RowsField
from campaign.core.parsers import IDS
from campaign.creatures.models import Creature
from campaign.encounters.models import OUTSIDE_CONDITIONS, SIDE_COLUMNS, SIDES, Encounter, Foe
from campaign.encounters.plans import Plan
from campaign.game.errors import explained
from rules import Exhaustion, Tier, limits

_SIDE_NAMES = {"party": _("The party"), "foes": _("Foes")}


class MemberForm(ModelForm):
    count = db.formfield(Foe, "count", initial=None)
    exhaustion = db.formfield(Foe, "exhaustion", widget=forms.Select, required=False)
    away = YesNoField(label=_("Away"))

    class Meta:
        model = Foe
        fields = ["name", "count", "ranged"]

    def is_blank(self) -> bool:
        # A row whose count was wiped is a mistake to point out, not a row to drop.
        return self.add_prefix("spare") in self.data and super().is_blank()

    def clean_together(self) -> None:
        self.cleaned_data["present"] = not self.cleaned_data.pop("away")
        self.cleaned_data["exhaustion"] = self.cleaned_data["exhaustion"] or Exhaustion.NONE

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "away":
            return not self.initial.get("present", True)
        return super().get_initial_for_field(field, field_name)


class FoeForm(MemberForm):
    tier = db.formfield(Foe, "tier", widget=forms.Select, initial=Tier.RABBLE)
    pinned = db.formfield(Foe, "pinned")
    creature = NumberField(IDS, label=_("Creature"), required=False, blank=None, widget=forms.HiddenInput)


class OutsideForm(ModelForm):
    class Meta:
        model = Encounter
        fields = SIDE_COLUMNS

    def conditions(self) -> dict[str, dict[str, Any]]:
        """Each side's fields, and whether any of them is in use."""
        sides = {side: [self[f"{side}_{name}"] for name in OUTSIDE_CONDITIONS] for side in SIDES}
        return {
            side: {"fields": fields, "used": any(field.value() not in (None, "", 0, "0") for field in fields)}
            for side, fields in sides.items()
        }

    def label_of(self, name: str) -> str:
        side, _underscore, condition = name.partition("_")
        label = super().label_of(name)
        return f"{_SIDE_NAMES[side]}, {label}" if condition in OUTSIDE_CONDITIONS else label

    def clean_together(self) -> None:
        with explained("foes_free_ranged_rounds"):
            Plan.of(self.cleaned_data).for_rules()


class EncounterForm(OutsideForm):
    """What the planner and the public calculator share."""

    foes = RowsField(FoeForm, limit=limits.MAX_ROWS, key=["name", "tier"], label=_("Foes"))

    class Meta:
        model = Encounter
        exclude = ["campaign", "name", "last_round", "gm_notes", "party_members", "acknowledged"]

    def prefixes(self, name: str) -> list[str]:
        return [str(row.prefix) for row in cast(BoundRows, self[name]).rows]


class PlannerForm(EditForm, EncounterForm):
    class Meta(EncounterForm.Meta):
        exclude = ["campaign", "party_members", "acknowledged"]

    def __init__(self, data: Any, encounter: Encounter, bestiary: QuerySet[Creature]) -> None:
        super().__init__(data, initial=asdict(encounter.plan()))
        self.bestiary = bestiary

    def essence(self, name: str, value: Any) -> Any:
        # Deleting a creature unlinks its foes, which is nobody's edit of this encounter.
        return [foe | {"creature": None} for foe in value] if name == "foes" else value

    def clean_together(self) -> None:
        super().clean_together()
        # A foe carries its own name and tier, so one whose creature has just been deleted is still whole.
        foes = self.cleaned_data["foes"]
        known = set(
            self.bestiary.filter(pk__in=[foe["creature"] or 0 for foe in foes]).values_list("pk", flat=True)
        )
        # One that is retired, or whose catalogue is off, stays wherever it is already used.
        known |= {foe["creature"] for foe in self.initial["foes"]}
        for foe in foes:
            foe["creature"] = foe["creature"] if foe["creature"] in known else None
