"""What `table/condition_menu.html` sends."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.characters import access, services
from campaign.characters.models import ROUNDS, Condition
from campaign.core import db
from campaign.core.fields import NumberField, WordField, YesNoField
from campaign.core.forms import Form
from campaign.core.parsers import read_number
from campaign.game import words
from campaign.items.effects import Effect
from rules import limits


class GiveForm(Form):
    """The button that was pressed sends one of `condition`, `saved` and `new`."""

    lasts = forms.CharField(required=False)
    hidden = db.formfield(Condition, "hidden")
    name = db.formfield(Condition, "name", required=False)
    value = NumberField(limits.MODIFIER, label=_("Value"), required=False)
    rolls = WordField(words.ROLL_KINDS, label=_("Kind of roll"), required=False)
    remember = YesNoField()

    def __init__(self, data: QueryDict, member: Member) -> None:
        super().__init__(data)
        self.member = member
        self.require_valid()

    @property
    def book(self) -> str:
        return str(words.CONDITIONS.read(self.data["condition"])) if "condition" in self.data else ""

    @property
    def manner(self) -> dict[str, Any]:
        """Only what differs from the condition's own."""
        lasts, manner = self.cleaned_data["lasts"], {"hidden": True} if self.cleaned_data["hidden"] else {}
        rounds = None if lasts in ("", "encounter") else read_number(lasts, ROUNDS)
        return {**manner, "rounds": rounds, "until_encounter_ends": not rounds} if lasts else manner

    def other(self) -> dict[str, Any] | None:
        """The facts of a saved or a new condition. A new one is saved now, if the GM asked for that."""
        if "saved" in self.data:
            return read_row(self.data["saved"], access.saved_conditions(self.member)).facts() | self.manner
        if "new" not in self.data:
            return None
        typed = self.cleaned_data
        if not typed["name"]:
            raise ValidationError(_("Name the new condition."))
        effect = Effect(typed["value"], [str(typed["rolls"])] if typed["rolls"] else [])
        effects = [effect.as_dict()] if effect.value else []
        facts = Condition(name=typed["name"], effects=effects, **self.manner).facts()
        if typed["remember"] and not access.saved_conditions(self.member).filter(**facts).exists():
            services.save_condition(self.member, **facts)
        return facts

    def condition(self) -> dict[str, Any] | None:
        """The facts of whichever was chosen, the book's too."""
        if not self.book:
            return self.other()
        effects = [services.BOOK_CONDITIONS[self.book].as_dict()]
        return Condition(name=words.CONDITIONS[self.book], effects=effects, **self.manner).facts()
