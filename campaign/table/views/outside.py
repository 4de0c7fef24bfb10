from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.encounters.forms import OutsideForm
from campaign.table import access
from campaign.table.services import fights
from campaign.table.views.rolls import to_table


@for_gms
@require_POST
def set_conditions(request: HttpRequest, member: Member, fight_id: int) -> HttpResponse:
    fight, form = get_object_or_404(access.fights(member), pk=fight_id), OutsideForm(request.POST)
    form.require_valid()
    sent = {name: value for name, value in form.cleaned_data.items() if name in request.POST}
    fights.change(member, fight, {"outside": sent})
    return to_table(request, member)
