from django import forms
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.catalogues import access, services
from campaign.core.editing import EditForm
from campaign.core.pages import changed, posted, saved


class SwitchesForm(EditForm):
    on = forms.TypedMultipleChoiceField(coerce=int, required=False)


@for_gms
def switch_catalogues(request: HttpRequest, member: Member) -> HttpResponse:
    offered = access.catalogues(member)
    if "add" in request.POST:
        wanted = [it.pk for it in offered if str(it.pk) == request.POST["add"]]
        services.switch(member, on=wanted)
        return changed(
            request,
            reverse(
                "items" if request.GET.get("list") == "items" else "creatures", args=[member.campaign_id]
            ),
        )
    on = list(offered.filter(pk__in=access.switched_on(member)).values_list("pk", flat=True))
    form = SwitchesForm(posted(request), initial={"on": on})
    form.choose(on=[(catalogue.pk, str(catalogue)) for catalogue in offered])
    if form.is_valid():
        services.switch_on_only(member, form.merged["on"])
        return saved(request, "catalogues", member.campaign_id)
    # Counted apart: one query would join every item to every creature.
    sizes = {
        kind: dict(
            offered.annotate(size=Count(kind, filter=Q(**{f"{kind}__retired": False}))).values_list(
                "pk", "size"
            )
        )
        for kind in ("items", "creatures")
    }
    context = {"form": form, "seen": SwitchesForm(initial=form.initial).seen, "offered": offered, "on": on}
    return render(request, "catalogues/switches.html", context | sizes)
