from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.catalogues.access import first_offers
from campaign.core.pages import changed, is_htmx, page, paginated, posted, suggestions
from campaign.creatures.access import creatures
from campaign.encounters import access, assessment, display, services
from campaign.encounters.fixes import fixes_of
from campaign.encounters.forms import PlannerForm
from campaign.encounters.generator_form import GeneratorForm
from campaign.encounters.track_record import track_record


@for_gms
def encounter_list(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return redirect(services.create_encounter(member))
    listed = paginated(request, access.encounters(member))
    context = {"entries": listed, "encounters": display.show_all(member.campaign, listed)}
    return render(request, "encounters/list.html", context)


@for_gms
def planner(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = access.encounter(member, encounter_id)
    bestiary = creatures(member)
    form = PlannerForm(posted(request), encounter, bestiary)
    if form.is_valid():
        services.change_encounter(member, encounter, form.changes)
        if not is_htmx(request):
            return redirect(encounter)
    party, house_rules = assessment.party_of(member.campaign), member.campaign.house_rules
    plan = encounter.plan()
    result = assessment.assess(encounter, party, house_rules)
    generator = GeneratorForm(request.POST or request.GET, bestiary, seed=encounter.pk)
    shown = display.show(encounter, result)
    context: dict[str, Any] = {"encounter": encounter, "form": form, "shown": shown, "generator": generator}
    if not is_htmx(request):
        generator.offer_bestiary()
    context["track_record"] = track_record(member)
    # A proposal rewrites the rows from what is saved, and so would lose what could not be.
    if not form.errors:
        context |= {"fixes": fixes_of(plan, result, house_rules), **generator.draw(plan, party, house_rules)}
    # Each row's points go beside it only when the page is known to hold these very rows.
    if not form.is_bound or form.cleaned_data.get("foes") == plan.foes:
        context["points"] = dict(zip(form.prefixes("foes"), result.now.foes.members, strict=True))
    return page(request, "encounters/planner.html", context)


@for_gms
def find_creatures(request: HttpRequest, member: Member) -> HttpResponse:
    found = suggestions(request, creatures(member))
    offers = [] if found or creatures(member).exists() else list(first_offers(member))
    return render(request, "encounters/found_creatures.html", {"creatures": found, "offers": offers})


@for_gms
@require_POST
def acknowledge(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = access.encounter(member, encounter_id)
    shown = display.show(encounter, assessment.assess_in(member.campaign, encounter))
    codes = {warning.code for warning in shown.warnings if warning.acknowledged}
    codes = (codes | set(request.POST.getlist("acknowledge"))) - set(request.POST.getlist("restore"))
    services.acknowledge(member, encounter, codes)
    return changed(request, encounter.get_absolute_url())


@for_gms
@require_POST
def use_campaign_party(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = access.encounter(member, encounter_id)
    services.change_encounter(member, encounter, {"party_members": None})
    return changed(request, encounter.get_absolute_url())


@for_gms
def delete_encounter(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    encounter = access.encounter(member, encounter_id)
    if request.method != "POST":
        return render(request, "campaigns/delete_entry.html", {"entry": encounter})
    services.delete_encounter(member, encounter)
    return redirect("encounters", member.campaign_id)
