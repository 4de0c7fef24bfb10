from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members, members
from campaign.campaigns.happenings import anyone
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import require_gm
from campaign.core.pages import autosaved, paginated, posted
from campaign.evenings import access, story
from campaign.evenings.chat import as_text
from campaign.evenings.forms import EveningForm, read_line
from campaign.evenings.services import evenings


@for_members
def list_evenings(request: HttpRequest, member: Member) -> HttpResponse:
    entries = paginated(request, access.evenings(member))
    rows = list(entries)
    # Such an evening's date is that of the first thing in it that this player knows.
    private = story.tell(member, [it for it in rows if not (member.is_gm or it.shared_at)], 0)
    told = {it.id: it for it in private}
    entries.object_list = [told.get(it.pk) or story.heading(member, it) for it in rows]
    return render(request, "evenings/list.html", {"entries": entries, "next": access.next_evening(member)})


@for_members
def read_evening(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    row = access.evening(member, evening_id)
    form = EveningForm(posted(request), instance=row) if member.is_gm else None
    if request.method == "POST":
        require_gm(member)
    if form is not None and form.is_valid():
        evenings.change_evening(member, row, form.changes)
    if form is not None and (answer := autosaved(request, form, row)):
        return answer
    beside = {"earlier": access.before(member, row), "later": access.after(member, row)}
    context = {name: it and story.heading(member, it) for name, it in beside.items()}
    [told] = story.tell(member, [row])
    return render(request, "evenings/evening.html", context | {"story": told, "form": form})


@for_members
def for_everyone(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    """Only what every player knows, and that as text for the group's chat."""
    row = access.evening(member, evening_id)
    [told] = story.tell(anyone(member), [row])
    if not (member.is_gm or row.shared_at):
        raise Http404
    players = list(members(member).filter(role=PLAYER)) if member.is_gm else []
    context = {"story": told, "text": as_text(told), "players": players}
    return render(request, "evenings/for_everyone.html", context)


@for_gms
@require_POST
def split(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    row = access.evening(member, evening_id)
    return redirect(evenings.split(member, row, read_line(request.POST.get("line", ""))[1]))


@for_gms
@require_POST
def merge(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    return redirect(evenings.merge(member, access.evening(member, evening_id)))


@for_gms
def delete_evening(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    row = access.evening(member, evening_id)
    if request.method == "POST":
        evenings.delete_evening(member, row)
        return redirect("evenings", member.campaign_id)
    return render(request, "evenings/delete.html", {"story": story.heading(member, row)})
