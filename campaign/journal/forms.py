from typing import Any, cast

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User
from campaign.campaigns.models import PLAYER, Member
from campaign.characters.access import characters
from campaign.core.editing import EditForm
from campaign.core.fields import Chips
from campaign.core.forms import ModelForm
from campaign.journal.models import Page


class PageForm(EditForm, ModelForm):
    knowers = forms.TypedMultipleChoiceField(
        label=_("Or only these characters"),
        help_text=_("With nobody chosen, only the GMs know it."),
        coerce=int,
        required=False,
        widget=Chips,
    )
    writer = forms.ModelChoiceField(
        User.objects.none(),
        label=_("Whose page it is"),
        help_text=_("That player reads it and can change it."),
        empty_label=_("No player"),
        required=False,
    )

    class Meta:
        model = Page
        fields = ["name", "kind", "subtitle", "text", "gm_notes", "everyone"]

    def __init__(self, data: Any, member: Member, page: Page | None = None, **initial: Any) -> None:
        super().__init__(data, instance=page, initial=initial)
        if not member.is_gm:
            for name in ("gm_notes", "knowers", "writer"):
                del self.fields[name]
            self.fields["everyone"].label = _("Share with the party")
            self.fields["everyone"].help_text = _("Otherwise only you and the GM can read it.")
            return
        told = list(page.characters.values_list("pk", flat=True)) if page else []
        party = characters(member).filter(Q(retired=False) | Q(pk__in=told))
        self.choose(knowers=list(party.values_list("pk", "name")))
        self.initial["knowers"] = told
        if page and page.by_player:
            players = Member.objects.filter(campaign=member.campaign, role=PLAYER).values("user")
            writers = User.objects.filter(Q(pk__in=players) | Q(pk=page.author_id))
            cast(forms.ModelChoiceField, self.fields["writer"]).queryset = writers
            self.initial["writer"] = page.author
        else:
            del self.fields["writer"]

    @staticmethod
    def as_columns(values: dict[str, Any]) -> dict[str, Any]:
        names = {"knowers": "characters", "writer": "author"}
        return {names.get(name, name): value for name, value in values.items()}
