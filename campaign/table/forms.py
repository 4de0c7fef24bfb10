from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.adventures.models import Treasure
from campaign.campaigns.models import Campaign
from campaign.characters.check_forms import SavedCheckForm
from campaign.characters.gear import STASH
from campaign.characters.models import Character
from campaign.characters.moves import counted
from campaign.core import db
from campaign.core.fields import Chips, NameField, NumberField, Segments, WordField, YesNoField
from campaign.core.forms import Form, ModelForm
from campaign.core.vocabulary import Vocabulary
from campaign.game import words
from campaign.game.free_rows import COUNTER
from campaign.table.models import Fight, RollCall
from rules import Band, Dice

VERDICTS: Vocabulary[str] = Vocabulary(
    {"success": _("Success"), "failure": _("Failure"), "held": _("Verdict held")}
)
Named = Sequence[tuple[int, str]]


class CallForm(SavedCheckForm):
    first_dice = Dice(2, 12)
    characters = forms.TypedMultipleChoiceField(
        label=_("Only for"),
        coerce=int,
        required=False,
        widget=Chips,
    )
    blind = db.formfield(RollCall, "blind")
    hold = db.formfield(RollCall, "hold")

    def __init__(self, data: QueryDict, campaign: Campaign, party: Named) -> None:
        super().__init__(data, campaign)
        self.choose(characters=party)


class LogForm(Form):
    character = forms.TypedChoiceField(label=_("Character"), coerce=int, required=False)
    verdict = WordField(VERDICTS, label=_("Verdict"), empty=_("Any"))

    def __init__(self, data: QueryDict, party: Named) -> None:
        super().__init__(data)
        self.choose(character=[("", _("Everyone")), *party])  # type: ignore[list-item]


class OrderRowForm(Form):
    name = NameField(label=_("Name"))
    value = NumberField(COUNTER, label=_("Counter"), required=False)


class EndForm(ModelForm):
    outcome = db.formfield(Fight, "outcome", required=True, initial="won")

    class Meta:
        model = Fight
        fields = ["outcome", "round", "counts", "notes"]
        help_texts = {"counts": _("The fight was pathetic, so you decide.")}

    def __init__(
        self, data: Any, fight: Fight, party: Sequence[Character], treasure: Sequence[Treasure]
    ) -> None:
        super().__init__(data, initial={"round": fight.round, "counts": False})
        if fight.start_band != Band.PATHETIC:
            del self.fields["counts"]
        self.party = {f"exhaustion_{character.pk}": character for character in party}
        for name, character in self.party.items():
            self.fields[name] = WordField(
                words.EXHAUSTION_LEVELS,
                label=character.name,
                widget=Segments,
                initial=character.exhaustion,
                required=False,
            )
            self.fields[name].show_hidden_initial = True
        self.treasure = {f"treasure_{row.pk}": row for row in treasure}
        takers = [("", _("Nobody")), *((it.pk, it.name) for it in party), (STASH, _("The party's stash"))]
        for name, row in self.treasure.items():
            self.fields[name] = forms.ChoiceField(
                label=counted(str(row), row.left), choices=takers, required=False
            )
            if row.item_id:
                self.fields[f"{name}_identified"] = YesNoField(label=_("Identified"), initial=row.identified)

    def exhaustion_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.party]

    def treasure_fields(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        return [
            (self[name], self[f"{name}_identified"] if row.item_id else None)
            for name, row in self.treasure.items()
        ]

    def ending(self) -> dict[str, Any]:
        """Only the exhaustion that the GM changed here, so that a player's own change meanwhile stands."""
        chosen = self.cleaned_data
        by_id = {str(character.pk): character for character in self.party.values()}
        return {name: chosen[name] for name in self.Meta.fields if name in chosen} | {
            "exhaustion": {
                it: chosen[name]
                for name, it in self.party.items()
                if chosen[name] and name in self.changed_data
            },
            "treasure": [
                (by_id.get(chosen[name]), row, chosen.get(f"{name}_identified", True))
                for name, row in self.treasure.items()
                if chosen[name]
            ],
        }
