from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

import rules
from campaign.accounts.rate_limits import count_calculation
from campaign.characters.services import BOOK_CONDITIONS
from campaign.core.pages import is_htmx, page
from campaign.core.policies import public
from campaign.encounters.display import ShownAssessment
from campaign.encounters.fixes import fixes_of
from campaign.encounters.generator_form import GeneratorForm
from campaign.encounters.plans import Plan
from campaign.game import words
from campaign.home.calculator_forms import EncounterCalculatorForm, RatingCalculatorForm
from campaign.items.effects import Effect
from rules import RollKind


def _row(source: str, effect: Effect) -> dict[str, Any]:
    return {"source": source, **effect.as_dict()}


def book_items() -> dict[str, dict[str, Any]]:
    """Not the site's catalogue, which may hold a campaign's surprises."""
    save = [RollKind.SAVE]
    return {
        "charm": _row(_("Rabbit's-foot charm"), Effect(1)),
        "necklace": _row(_("Silvered necklace"), Effect(2, save)),
        "acid_ring": _row(_("Acid-resistance ring"), Effect(2, save, tags=[words.TAGS["acid"]])),
        "fire_ring": _row(_("Fire-resistance ring"), Effect(2, save, tags=[words.TAGS["fire"]])),
        "athletics_ring": _row(_("Athletics ring"), Effect(2, skills=[words.SKILLS["athletics"]])),
    }


def _book_modifiers() -> list[dict[str, Any]]:
    """Rows that one tap adds."""
    conditions = (_row(words.CONDITIONS[key], effect) for key, effect in BOOK_CONDITIONS.items())
    return [*book_items().values(), *conditions]


@public
@require_safe
def rating(request: HttpRequest) -> HttpResponse:
    count_calculation(request)
    form = RatingCalculatorForm(request.GET)
    context: dict[str, Any] = {"form": form, "shown": form.is_valid() and form.shown}
    if not is_htmx(request):
        context["book"] = _book_modifiers()
    return page(request, "home/rating.html", context)


@public
@require_safe
def encounter(request: HttpRequest) -> HttpResponse:
    count_calculation(request)
    form = EncounterCalculatorForm(request.GET)
    generator = GeneratorForm(request.GET)
    context: dict[str, Any] = {"form": form, "generator": generator}
    if form.is_valid():
        plan, house_rules = Plan.of(form.cleaned_data), form.house_rules()
        result = rules.assess(plan.for_rules(), house_rules)
        context |= {"fixes": fixes_of(plan, result, house_rules), **generator.draw(plan, (), house_rules)}
        prefixes = [*form.prefixes("foes"), *form.prefixes("party_members")]
        points = zip(prefixes, [*result.now.foes.members, *result.now.party.members], strict=True)
        context |= {"shown": ShownAssessment(result), "points": dict(points)}
    return page(request, "home/encounter.html", context)
