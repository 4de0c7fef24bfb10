"""The generator's controls. They travel with the encounter's form, but never stop its saving."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

import rules
from campaign.core.fields import (
    TERM_LENGTH,
    NameField,
    NumberField,
    Segments,
    WordField,
    WordsField,
    YesNoField,
)
from campaign.core.forms import Form
from campaign.core.vocabulary import Vocabulary
from campaign.creatures.models import Creature
from campaign.encounters import generating
from campaign.encounters.plans import Party, Plan
from campaign.game import words
from rules import limits
from rules.brief import USUAL_MAX_FOES

SEEDS = range(10**9)
_RANGED = Vocabulary({"ranged": _("Only ranged"), "close": _("None ranged")})


class GeneratorForm(Form):
    prefix = "draw"

    band = WordField(words.BANDS, label=_("Band to aim for"), widget=Segments, required=False)
    shape = WordField(words.SHAPES, label=_("Shape"), empty=_("Any shape"))
    ranged = WordField(_RANGED, label=_("Ranged ability"), empty=_("Ranged or not"))
    tiers = WordsField(words.TIERS, label=_("Only these tiers"))
    bestiary = YesNoField(label=_("From the bestiary"))
    tag = NameField(label=_("Tag"), required=False, max_length=TERM_LENGTH, widget=forms.Select)
    max_foes = NumberField(
        limits.GENERATED_FOES,
        label=_("Most heads, pinned ones included"),
        required=False,
        blank=USUAL_MAX_FOES,
    )
    seed = NumberField(SEEDS, label=_("Seed"), required=False, help_text=_("The same seed, the same mixes."))

    def __init__(self, data: QueryDict, creatures: QuerySet[Creature] | None = None, seed: int = 1) -> None:
        initial = {"max_foes": USUAL_MAX_FOES, "seed": seed}
        super().__init__(data if self.add_prefix("band") in data else None, initial=initial)
        self.creatures = creatures
        if creatures is None:
            del self.fields["bestiary"], self.fields["tag"]

    def offer_bestiary(self) -> None:
        """Only a whole page needs this."""
        if self.creatures is not None:
            self.initial["bestiary"] = self.creatures.exists()
            self.fields["tag"].widget.choices = [
                ("", _("Any tag")),
                *generating.tags_of(self.creatures).choices,
            ]

    def draw(self, plan: Plan, party: Party, house_rules: rules.HouseRules) -> dict[str, Any]:
        """The mixes, and what the page's buttons fill in. Empty until a band is chosen."""
        if not self.is_valid() or not self.cleaned_data["band"]:
            return {}
        asked = self.cleaned_data
        mixes = generating.suggest(
            plan,
            party,
            house_rules,
            bestiary=self.creatures if asked.get("bestiary") else None,
            tiers=asked["tiers"] or tuple(rules.Tier),
            ranged=asked["ranged"] and asked["ranged"] == "ranged",
            **{name: asked.get(name) for name in ("band", "shape", "tag", "max_foes", "seed")},
        )
        return {
            "mixes": mixes,
            "nearest": [(it.label, self._inputs(it.change, plan)) for it in mixes.nearest],
            "next_seed": (asked["seed"] + 1) % len(SEEDS),
        }

    def _inputs(self, change: Mapping[str, Any], plan: Plan) -> dict[str, Any]:
        inputs: dict[str, Any] = {
            self.add_prefix(name): [] if name == "tiers" else it for name, it in change.items()
        }
        if inputs.pop(self.add_prefix("pinned"), None) is not None:
            inputs["foes"] = [{**row, "pinned": False} for row in plan.foes]
        return inputs
