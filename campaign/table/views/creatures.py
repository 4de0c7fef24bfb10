"""A creature's own page, its card at the table, and the GM's rolls for it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

import rules
from campaign.adventures.access import cards, readable_creatures
from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.characters.check_forms import FIRST_DICE, CheckForm
from campaign.characters.outside import penalty_in
from campaign.core.pages import changed
from campaign.core.parsers import IDS, read_number, read_yes_no
from campaign.creatures.access import creatures
from campaign.game.dice import TOTALS, dice_text
from campaign.table import access, timeline
from campaign.table.creature_ratings import RatedCreature, heads_of, rated
from campaign.table.roster import Roster
from campaign.table.services import creature_rolls, throws
from campaign.table.views.rolls import to_table


class CreatureRollForm(CheckForm):
    """It opens on a check of the creature's first attribute."""

    def __init__(self, data: QueryDict, roller: RatedCreature) -> None:
        data = data.copy()
        data.setdefault("kind", rules.RollKind.ATTRIBUTE_CHECK)
        data.setdefault("attribute", next((name for name, _score in roller.creature.scores), ""))
        data.setdefault("dice", dice_text(FIRST_DICE))
        super().__init__(data)
        self.roller = roller
        self.fields["dice"].required = True
        self.offer(skill=roller.skill_terms, tags=roller.tag_terms)

    def clean_together(self) -> None:
        super().clean_together()
        self.shown = self.roller.rate(self.check, self.cleaned_data["dice"])


def acting_card(request: HttpRequest, member: Member, roster: Roster) -> dict[str, Any]:
    """The acting foe's, unless the address asks for another's."""
    asked = (it for it in roster.all if it.foe and str(it.id) == request.GET.get("card"))
    head = next(asked, roster.acting_foe)
    creature = cards(member).filter(pk=head.creature).first() if head and head.creature else None
    if not (head and creature):
        return {}
    roller = RatedCreature(
        member.campaign, creature, head, penalty_in(roster.fight.plan | roster.fight.outside, "foes")
    )
    return {"card": roller, "card_asked": head is not roster.acting_foe}


@for_gms
def creature_page(request: HttpRequest, member: Member, creature_id: int) -> HttpResponse:
    creature = get_object_or_404(cards(member), pk=creature_id)
    if request.method == "POST":
        # The creature's form had this address, and a page that is still open may send it here.
        return redirect("creature-edit", member.campaign_id, creature_id, preserve_request=True)
    heads = heads_of(member, creature)
    # The address may outlive the fight.
    head_id = next((it.id for it in heads if str(it.id) == request.GET.get("head")), None)
    roller = rated(member, creature, head_id, heads)
    form = CreatureRollForm(request.GET, roller)
    context = {
        "creature": creature,
        "card": roller,
        "heads": heads,
        "form": form,
        "shown": form.shown if form.is_valid() else None,
        "offered": creatures(member).filter(pk=creature_id).exists(),
        "calls": access.open_calls(member, among=()),
        "rolls": timeline.latest(member),
    }
    return render(request, "creatures/creature.html", context)


@for_gms
@require_POST
def roll(request: HttpRequest, member: Member, creature_id: int) -> HttpResponse:
    """A button that sends no picker has the roll in its address."""
    creature = get_object_or_404(readable_creatures(member), pk=creature_id)
    sent = QueryDict(mutable=True) if "kind" in request.POST else request.GET.copy()
    sent.update(request.POST)
    roller = rated(member, creature, read_number(sent["head"], IDS) if sent.get("head") else None)
    form = CreatureRollForm(sent, roller)
    form.require_valid()
    total = read_number(sent["total"], TOTALS) if sent.get("total") else None
    private = not read_yes_no(sent.get("openly", ""))
    creature_rolls.roll(member, roller, form.check, form.cleaned_data["dice"], total, private)
    if sent.get("at_table"):
        return to_table(request, member)
    return changed(request, reverse("creature", args=[member.campaign_id, creature_id]))


@for_gms
@require_POST
def show(request: HttpRequest, member: Member, roll_id: int) -> HttpResponse:
    throws.change_privacy(
        member, get_object_or_404(access.creature_rolls(member), pk=roll_id), {"private": False}
    )
    return to_table(request, member)
