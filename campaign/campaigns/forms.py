from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.accounts.access import account
from campaign.accounts.forms import PasswordField
from campaign.accounts.passwords import confirm_password
from campaign.campaigns.models import HOUSE_RULES, PLAYER, Campaign, Invite
from campaign.campaigns.services import INVITE_DAYS, USUAL_INVITE_DAYS
from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import NameField, NumberField, Segments, WordField, YesNoField
from campaign.core.forms import Form
from campaign.core.text import fold
from campaign.game import words
from rules import HouseRules, limits

_PENALTIES = ("light_penalty", "medium_penalty", "severe_penalty")


class NewCampaignForm(Form):
    name = db.formfield(Campaign, "name")
    name.widget.attrs["autofocus"] = True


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


class RollRulesForm(Form):
    """The house rules that bear on a rating."""

    bonus_cap = YesNoField(
        label=_("Cap bonuses"), help_text=_("Only the highest general and the highest specific bonus count.")
    )
    crude_on_saves = YesNoField(
        label=_("Crude rolls on saves"),
        help_text=_(
            "A save in a skill that the character lacks takes the crude penalty. The book advises against it."
        ),
    )
    average_rounding = WordField(
        words.ROUNDINGS, label=_("An average of two attributes rounds"), widget=Segments
    )
    luck_applies = WordField(words.LUCK_APPLIES, label=_("The luck modifier applies to"), widget=Segments)
    light_penalty = NumberField(limits.EXHAUSTION_PENALTY, label=_("Light exhaustion"))
    medium_penalty = NumberField(limits.EXHAUSTION_PENALTY, label=_("Medium exhaustion"))
    severe_penalty = NumberField(limits.EXHAUSTION_PENALTY, label=_("Severe exhaustion"))

    @staticmethod
    def values_of(house_rules: HouseRules) -> dict[str, Any]:
        values = {name: getattr(house_rules, name) for name in HOUSE_RULES}
        return values | dict(zip(_PENALTIES, house_rules.exhaustion_penalties, strict=True))

    def house_rules(self) -> HouseRules:
        chosen = {name: self.cleaned_data[name] for name in HOUSE_RULES if name in self.fields}
        return HouseRules(**chosen, exhaustion_penalties=[self.cleaned_data[name] for name in _PENALTIES])


class SettingsForm(EditForm, RollRulesForm):
    name = NameField(label=_("Campaign name"))
    exactly_75 = WordField(
        words.EXACTLY_75, label=_("An encounter of exactly 75 percent is"), widget=Segments
    )
    hold_verdicts = YesNoField(
        label=_("Hold verdicts"), help_text=_("Players see no verdict until the GM gives it.")
    )
    players_make_characters = YesNoField(label=_("Make their own characters"))
    players_edit_scores = YesNoField(label=_("Change their attributes, skills, luck modifier and armour"))
    players_edit_state = YesNoField(label=_("Set their exhaustion and presence, and choose what to wear"))

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial=vars(campaign) | self.values_of(campaign.house_rules))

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
