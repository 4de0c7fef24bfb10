from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from campaign.catalogues import free_fields
from campaign.core.editing import EditForm
from campaign.core.fields import MAX_TERMS, TERM_LENGTH, NameField, NumberField, check_terms
from campaign.core.forms import Form, ModelForm, RowsField
from campaign.core.text import quote
from campaign.core.vocabulary import Terms
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.game.free_rows import MAX_FREE_ROWS, FreeRowsForm, require_distinct_counters
from rules import Attribute, limits


class SkillForm(Form):
    name = NameField(label=_("Skill"), max_length=TERM_LENGTH)
    rank = NumberField(limits.RANK[1:], label=_("Its rank"))

    def clean_name(self) -> str:
        check_terms([self.cleaned_data["name"]])
        return str(self.cleaned_data["name"])


def ranks_of(rows: list[dict[str, Any]], known: Terms) -> dict[str, int]:
    ranks: dict[str, int] = {}
    for row in rows:
        if (name := known.learn(row["name"])) in ranks:
            raise ValidationError(_("“%(value)s” is given twice.") % {"value": quote(row["name"])})
        ranks[name] = row["rank"]
    return ranks


class CreatureForm(EditForm, FreeRowsForm, ModelForm):
    skills = RowsField(SkillForm, limit=MAX_TERMS, key=["name"], label=_("Skills"))
    free_fields = RowsField(
        free_fields.EntryFieldForm, limit=MAX_FREE_ROWS, key=["name"], label=_("Free fields")
    )

    class Meta:
        model = Creature
        exclude = [*Creature.SITE_ONLY, *Creature.STATISTICS]

    def __init__(self, data: Any, instance: Creature) -> None:
        assert instance.campaign
        self.campaign, self.scores = instance.campaign, instance.attributes
        skills = [{"name": words.SKILLS.label(name), "rank": rank} for name, rank in instance.skills.items()]
        super().__init__(data, instance=instance, initial=instance.in_one_language() | {"skills": skills})
        for name in Attribute:
            self.fields[name] = NumberField(
                limits.SCORE, label=words.ATTRIBUTES[name], required=False, blank=None
            )
            self.initial[name] = self.scores.get(name)

    def attribute_fields(self) -> list[BoundField]:
        return [self[name] for name in Attribute]

    def clean_together(self) -> None:
        require_distinct_counters(self.cleaned_data)
        free_fields.clean_in(self)
        try:
            ranks_of(self.cleaned_data["skills"], self.campaign.skill_terms())
        except ValidationError as error:
            raise ValidationError({"skills": error.messages}) from error

    def clean(self) -> dict[str, Any]:
        sent = super().clean()
        if self.errors:
            return sent
        self.changes = self._as_columns(self.changes)
        return self._as_columns(sent)

    def _as_columns(self, values: dict[str, Any]) -> dict[str, Any]:
        values = dict(values)
        if scores := {str(name): values.pop(name) for name in Attribute if name in values}:
            values["attributes"] = {name: it for name, it in (self.scores | scores).items() if it is not None}
        if "skills" in values:
            values["skills"] = ranks_of(values["skills"], self.campaign.skill_terms())
        return values
