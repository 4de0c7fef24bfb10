"""The public calculators' forms. Their whole state is in the address."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

import rules
from campaign.campaigns.forms import RollRulesForm
from campaign.campaigns.models import Campaign
from campaign.characters.calculator import unsaved_character
from campaign.characters.check_forms import CheckForm
from campaign.characters.display import ShownRating, show_rating
from campaign.characters.models import USUAL_SCORE, Character
from campaign.characters.stored_checks import StoredCheck
from campaign.core import db
from campaign.core.fields import (
    NameField,
    NumberField,
    Segments,
    WordField,
)
from campaign.core.forms import ModelForm, RowsField
from campaign.encounters.forms import EncounterForm, MemberForm
from campaign.game import words
from campaign.game.dice import TOTALS
from campaign.game.errors import explain
from campaign.items.models import ItemEffect
from rules import limits

KARIOL = {"dexterity": 17, "wisdom": 12, "rank": 3}


def _with_defaults(data: QueryDict, defaults: dict[str, Any]) -> QueryDict:
    data = data.copy()
    for name, value in defaults.items():
        data.setdefault(name, str(value))
    return data


class ModifierForm(ModelForm):
    source = NameField(label=_("Source"))

    class Meta:
        model = ItemEffect
        exclude = ["item", "hidden"]


class RatingCalculatorForm(CheckForm, RollRulesForm):
    skill = db.formfield(StoredCheck, "skill")
    tags = db.formfield(StoredCheck, "tags", help_text=_("Tags such as fire, with commas between them."))
    rank = NumberField(limits.RANK, label=_("Rank in the roll's skill"), required=False)
    luck_modifier = db.formfield(Character, "luck_modifier")
    exhaustion = WordField(words.EXHAUSTION_LEVELS, label=_("Exhaustion"), widget=Segments)
    total = NumberField(range(1, TOTALS.stop), label=_("Total rolled, if any"), required=False, blank=None)
    modifiers = RowsField(ModifierForm, limit=limits.MAX_MODIFIERS, label=_("Items and conditions"))

    def __init__(self, data: QueryDict) -> None:
        # An unticked box sends nothing, so the book's rules and its example fill only a new form.
        if "kind" not in data:
            book = self.values_of(rules.HouseRules())
            scores = dict.fromkeys(map(str, rules.Attribute), USUAL_SCORE)
            data = _with_defaults(data, {**book, **scores, **KARIOL, "exhaustion": rules.Exhaustion.NONE})
        super().__init__(data)
        for attribute in rules.Attribute:
            self.fields[attribute.value] = db.formfield(Character, attribute, required=False, blank=None)

    def fill(self, data: QueryDict, check: rules.Check) -> None:
        super().fill(data, check)
        data["skill"] = words.SKILLS.label(check.skill or "")
        data["tags"] = ", ".join(words.TAGS.label(tag) for tag in check.tags)

    def attribute_fields(self) -> list[Any]:
        return [self[attribute] for attribute in rules.Attribute]

    def clean_skill(self) -> str:
        return words.SKILLS.find(self.cleaned_data["skill"]) or str(self.cleaned_data["skill"])

    def clean_together(self) -> None:
        super().clean_together()
        typed = self.cleaned_data
        character, check = unsaved_character(
            self.check,
            {name: typed[name] for name in rules.Attribute if typed[name] is not None},
            {typed["skill"]: typed["rank"]},
            typed["modifiers"],
            luck_modifier=typed["luck_modifier"],
            exhaustion=typed["exhaustion"],
        )
        try:
            rating = rules.rate(character, check, typed["dice"], typed["total"], self.house_rules())
        except rules.RuleError as error:
            raise ValidationError({str(error.facts.get("attribute", error.field)): explain(error)}) from error
        self.shown: ShownRating = show_rating(character, check, typed["dice"], rating, warn=True)


class EncounterCalculatorForm(EncounterForm):
    party_members = RowsField(MemberForm, limit=limits.MAX_ROWS, label=_("The party"))
    exactly_75 = db.formfield(Campaign, "exactly_75")

    def __init__(self, data: QueryDict) -> None:
        party = {} if "purpose" in data else {"party_members-0-count": 4}
        usual = {
            "purpose": rules.Purpose.FIGHT,
            "role": rules.Role.ORDINARY,
            "exactly_75": rules.Exactly75.NORMAL,
        }
        super().__init__(_with_defaults(data, {**party, **usual}))

    def house_rules(self) -> rules.HouseRules:
        return rules.HouseRules(exactly_75=self.cleaned_data["exactly_75"])
