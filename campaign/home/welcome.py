"""The visitor's home page, with a fight and a roll that answer to a tap. Their state is in the address."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

import rules
from campaign.characters.calculator import unsaved_character
from campaign.characters.check_names import READY_MADE as CHECK_NAMES
from campaign.characters.display import ShownRating, show_rating
from campaign.core.fields import Chips, Segments, WordField
from campaign.core.forms import Form
from campaign.core.pages import page
from campaign.encounters.display import ShownAssessment
from campaign.encounters.plans import Plan
from campaign.game import words
from campaign.game.dice import dice_text
from campaign.home.calculator_forms import KARIOL
from campaign.home.calculators import book_items
from rules import Attribute, Dice, Tier

PARTY = 4
FOES = {"archers": Tier.ROUTINE, "worms": Tier.CHALLENGING}
CHECKS = ("dodge_spit", "dodge_breath")
DICE = (Dice(2, 12), Dice(3, 12), Dice(4, 12))
WORN = ("charm", "necklace", "acid_ring", "fire_ring")
AT_FIRST = "archers=2&worms=2&exhaustion=light&check=dodge_spit&dice=3d12&worn=necklace&worn=acid_ring"


def _heads(label: Any, most: int) -> forms.Field:
    counts = [(it, it) for it in range(most + 1)]
    return forms.TypedChoiceField(label=label, choices=counts, coerce=int, widget=Segments)


class WelcomeForm(Form):
    archers = _heads(_("Goblin archers"), 4)
    worms = _heads(_("Moss worms"), 4)
    exhaustion = WordField(words.EXHAUSTION_LEVELS, label=_("The party's exhaustion"), widget=Segments)
    check = forms.ChoiceField(
        label=_("The roll"), choices=lambda: [(it, CHECK_NAMES[it]) for it in CHECKS], widget=Segments
    )
    dice = forms.TypedChoiceField(
        label=_("Dice"),
        choices=lambda: [(str(it), dice_text(it)) for it in DICE],
        coerce=rules.parse_dice,
        widget=Segments,
    )
    worn = forms.MultipleChoiceField(
        label=_("Kariol wears"),
        choices=lambda: [(it, book_items()[it]["source"]) for it in WORN],
        required=False,
        widget=Chips,
    )

    def fight(self) -> ShownAssessment:
        picked = self.cleaned_data
        plan = Plan(
            party_members=[{"count": PARTY, "exhaustion": picked["exhaustion"]}],
            foes=[{"count": picked[name], "tier": tier} for name, tier in FOES.items() if picked[name]],
        )
        return ShownAssessment(rules.assess(plan.for_rules()))

    def roll(self) -> ShownRating:
        picked, items = self.cleaned_data, book_items()
        character, check = unsaved_character(
            rules.READY_MADE[picked["check"]],
            {Attribute.DEXTERITY: KARIOL["dexterity"]},
            {"athletics": KARIOL["rank"]},
            [items[it] for it in WORN if it in picked["worn"]],
        )
        rating = rules.rate(character, check, picked["dice"])
        return show_rating(character, check, picked["dice"], rating, warn=False)


def welcome(request: HttpRequest) -> HttpResponse:
    """Every choice is a button, so an address that names anything else opens the page as it first is."""
    form = WelcomeForm(request.GET)
    if not form.is_valid():
        form = WelcomeForm(QueryDict(AT_FIRST))
        form.full_clean()
    screens = {name: static(f"guide/{name}.{get_language()}.png") for name in ("table", "call")}
    context = {"form": form, "fight": form.fight(), "roll": form.roll(), "screens": screens}
    return page(request, "home/welcome.html", context)
