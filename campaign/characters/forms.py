from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.campaigns import comments
from campaign.campaigns.access import members
from campaign.campaigns.models import Campaign, Member
from campaign.characters import access
from campaign.characters.models import MAX_NEW_SKILLS, Character, Condition, SavedCondition, StoredCondition
from campaign.characters.services import check_duration
from campaign.characters.skill_forms import NewSkillForm
from campaign.core.editing import EditForm
from campaign.core.fields import MAX_TERMS, NumberField, check_count
from campaign.core.forms import ModelForm, RowsField
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.game.free_rows import (
    FreeRowsForm,
    require_distinct_counters,
)
from campaign.items.effects import MAX_EFFECTS
from campaign.items.forms import EffectForm, WithEffectsForm
from rules import Attribute, limits


class CharacterForm(EditForm, FreeRowsForm, ModelForm):
    """Holds only the fields that this member may change."""

    player = forms.ModelChoiceField(
        Member.objects.none(), label=_("Player"), required=False, empty_label=_("Nobody")
    )
    new_skills = RowsField(NewSkillForm, limit=MAX_NEW_SKILLS, key=["name"], label=_("Skills"))
    proposed_skills = RowsField(NewSkillForm, limit=MAX_NEW_SKILLS, key=["name"], label=_("Proposed skills"))

    class Meta:
        model = Character
        fields = ["name", "ally", "retired", *map(str, Attribute), "luck_modifier", "armour_bonus", "ranged"]

    def __init__(self, data: Any, member: Member, character: Character | None) -> None:
        row = character or Character()
        allowed = access.editable(member, creating=character is None)
        initial = {name: getattr(row, name) for name in allowed if hasattr(row, name)}
        campaign = member.campaign
        initial |= {"counters": campaign.counters_of(row), "free_fields": campaign.fields_of(row)}
        super().__init__(data, initial=initial | {"new_skills": []})
        allowed = allowed - {"proposed_skills"} | {"new_skills"} if member.is_gm else allowed
        self.fields = {name: field for name, field in self.fields.items() if name in allowed}
        if isinstance(player := self.fields.get("player"), forms.ModelChoiceField):
            player.queryset = members(member)

        if character is None:
            self.fields["name"].widget.attrs["autofocus"] = True

        self.campaign = member.campaign
        terms = Terms(words.SKILLS, [*member.campaign.skills, *row.skills])
        self.ranks = {terms.learn(name): rank for name, rank in row.skills.items()}
        # Named by the skill, not by its place, since the campaign's list may change while the page is open.
        self.skills = {f"skill_{name.encode().hex()}": name for name in terms} if "skills" in allowed else {}
        for key, name in self.skills.items():
            self.fields[key] = NumberField(limits.RANK, label=terms.label(name), required=False)
            self.initial[key] = self.ranks.get(name, 0)
            if self.is_bound and key not in self.data:
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data[key] = self.initial[key]

    def attribute_fields(self) -> list[forms.BoundField]:
        return [self[attribute] for attribute in Attribute if attribute in self.fields]

    def skill_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.skills]

    def new_skill_names(self) -> list[str]:
        return [row["name"] for row in self.cleaned_data.get("new_skills", ())]

    def clean_together(self) -> None:
        # The GM may have locked the scores while the page was open; dropping them would pass for a save.
        if any(name in self.data and name not in self.fields for name in access.SCORES):
            raise ValidationError(_("In this campaign only a GM changes attributes and skills."))
        require_distinct_counters(self.cleaned_data)
        if names := self.new_skill_names():
            check_count([*self.campaign.skills, *names], MAX_TERMS, "new_skills")

    def character_changes(self) -> dict[str, Any]:
        changes = dict(self.changes)
        ranks = {name: changes.pop(key) for key, name in self.skills.items() if key in changes}
        ranks |= {row["name"]: row["rank"] for row in changes.pop("new_skills", ()) if row["rank"]}
        return changes | {"skills": self.ranks | ranks} if ranks else changes


class NotesForm(EditForm, ModelForm):
    class Meta:
        model = Character
        fields = ["notes", "gm_notes"]

    def __init__(self, data: Any, notes: str, gm_notes: str | None) -> None:
        super().__init__(data, initial={"notes": notes, "gm_notes": gm_notes})
        if gm_notes is None:
            del self.fields["gm_notes"]

    def clean_notes(self) -> str:
        """A comment that is still being typed cannot be moved to the GM's notes, as a whole one is."""
        notes: str = self.cleaned_data["notes"]
        if "gm_notes" in self.fields and comments.added(self.initial["notes"], notes):
            raise comments.refusal()
        return notes


class ConditionForm(WithEffectsForm):
    effects = RowsField(EffectForm, limit=MAX_EFFECTS, label=_("Effects"))

    class Meta:
        model = Condition
        fields = ["name", "hidden", "rounds", "until_encounter_ends"]

    def __init__(self, data: Any, campaign: Campaign, condition: StoredCondition) -> None:
        super().__init__(data, campaign, vars(condition), condition.effect_list())
        for effect in self.initial["effects"]:
            del effect["hidden"]
        if isinstance(condition, SavedCondition):
            self.fields["rounds"].label = _("Rounds")

    def clean_together(self) -> None:
        check_duration(self.cleaned_data)
