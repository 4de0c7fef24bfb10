from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.core.pages import full_link, posted
from campaign.evenings import access
from campaign.evenings.calendar_file import calendar_file
from campaign.evenings.forms import NextEveningForm
from campaign.evenings.services.evenings import set_next


@for_gms
def set_date(request: HttpRequest, member: Member) -> HttpResponse:
    if "clear" in request.POST:
        set_next(member, {"at": None})
        return redirect(member.campaign)
    last = access.last_planned(member)
    form = NextEveningForm(posted(request), initial={"at": last.at, "place": last.place})
    if planned := access.next_evening(member):
        form.keep_date_if_empty()
    if form.is_valid():
        set_next(member, form.changes)
        return redirect(member.campaign)
    return render(request, "evenings/next.html", {"form": form, "next": planned})


@for_members
def download(request: HttpRequest, member: Member) -> HttpResponse:
    row = access.next_evening(member)
    if not (row and row.at):
        raise Http404
    # Written out, since a reversed address leads on as the player whom a GM is viewing.
    link = full_link(request, f"/campaigns/{member.campaign_id}/")
    return HttpResponse(
        calendar_file(row.at, row.set_at, member.campaign.name, row.place, link),
        "text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="evening.ics"'},
    )
