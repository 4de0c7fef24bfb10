"""Skills that are not yet in the campaign's list: a GM adds them, and a player proposes them."""

from django.utils.translation import gettext_lazy as _

from campaign.core.fields import TERM_LENGTH, NameField, NumberField, check_terms
from campaign.core.forms import Form
from campaign.core.text import plain
from rules import limits


class NewSkillForm(Form):
    name = NameField(label=_("Skill"), max_length=TERM_LENGTH)
    rank = NumberField(limits.RANK, label=_("Its rank"), required=False)

    def clean_name(self) -> str:
        check_terms([self.cleaned_data["name"]])
        return plain(self.cleaned_data["name"])
