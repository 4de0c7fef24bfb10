from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.accounts.access import account
from campaign.accounts.forms import PasswordField
from campaign.accounts.passwords import confirm_password
from campaign.campaigns.models import (
    HOUSE_RULES,
    PLAYER,
    PLAYER_RIGHTS,
    ROLL_RULES,
    SHEET_ROWS,
    Campaign,
    Invite,
)
from campaign.campaigns.services import INVITE_DAYS, USUAL_INVITE_DAYS
from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import NameField, NumberField, YesNoField
from campaign.core.forms import Form, ModelForm
from campaign.core.text import fold
from rules import HouseRules, limits

_PENALTIES = ("light_penalty", "medium_penalty", "severe_penalty")
_OTHER_RULES = [name for name in HOUSE_RULES if name not in (*ROLL_RULES, "exhaustion_penalties")]


class NewCampaignForm(ModelForm):
    class Meta:
        model = Campaign
        fields = ["name"]
        widgets = {"name": forms.TextInput({"autofocus": True})}


class DeleteCampaignForm(Form):
    name = NameField(label=_("Type the campaign's name to confirm"))

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_together(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.campaign.name):
            raise ValidationError({"name": _("That is not this campaign's name.")})


class DeleteAccountForm(Form):
    password = PasswordField(label=_("Type your password to confirm"))

    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(data)
        self.request = request

    def clean_together(self) -> None:
        confirm_password(self.request, account(self.request), self.cleaned_data["password"])


class InviteForm(Form):
    role = db.formfield(Invite, "role", initial=PLAYER)
    days = NumberField(INVITE_DAYS, label=_("Days until the link expires"), initial=USUAL_INVITE_DAYS)


class RollRulesForm(ModelForm):
    """The house rules that bear on a rating."""

    light_penalty = NumberField(limits.EXHAUSTION_PENALTY, label=_("Light exhaustion"))
    medium_penalty = NumberField(limits.EXHAUSTION_PENALTY, label=_("Medium exhaustion"))
    severe_penalty = NumberField(limits.EXHAUSTION_PENALTY, label=_("Severe exhaustion"))

    class Meta:
        model = Campaign
        fields = ROLL_RULES

    def roll_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in ROLL_RULES]

    @staticmethod
    def values_of(house_rules: HouseRules) -> dict[str, Any]:
        values = {name: getattr(house_rules, name) for name in HOUSE_RULES}
        return values | dict(zip(_PENALTIES, house_rules.exhaustion_penalties, strict=True))

    def house_rules(self) -> HouseRules:
        chosen = {name: self.cleaned_data[name] for name in HOUSE_RULES if name in self.fields}
        return HouseRules(**chosen, exhaustion_penalties=[self.cleaned_data[name] for name in _PENALTIES])


class SettingsForm(EditForm, RollRulesForm):
    class Meta(RollRulesForm.Meta):
        fields = ["name", *ROLL_RULES, *_OTHER_RULES, *PLAYER_RIGHTS, *SHEET_ROWS]

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial=vars(campaign) | self.values_of(campaign.house_rules))

    def other_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in _OTHER_RULES]

    def player_rights(self) -> list[forms.BoundField]:
        return [self[name] for name in PLAYER_RIGHTS]

    def campaign_changes(self) -> dict[str, Any]:
        changes = {name: value for name, value in self.changes.items() if name not in _PENALTIES}
        if changes != self.changes:
            changes["exhaustion_penalties"] = [
                self.changes.get(name, self.initial[name]) for name in _PENALTIES
            ]
        return changes


class RemoveMemberForm(Form):
    revoke_invites = YesNoField(
        label=_("Also revoke the open invitation links"),
        help_text=_("Whoever has kept a link could come back through it with a new account."),
    )
