from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.core.fields import NAME_LENGTH
from campaign.core.pages import paginated, posted
from campaign.core.text import plain
from campaign.journal import access, known, services, shown
from campaign.journal.forms import Filters, PageForm


@for_members
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    filters = Filters(request.GET, member, known.party(member))
    entries = paginated(request, filters.pages())
    entries.object_list = known.listed(member, entries)
    context = {"entries": entries, "filters": filters, "standing": shown.standing(member)}
    return render(request, "journal/list.html", context | {"narrowed": filters.has_changed()})


@for_members
def new_page(request: HttpRequest, member: Member) -> HttpResponse:
    """A link to nothing leads here, with its `name`."""
    name = plain(request.GET.get("name", "")[:NAME_LENGTH].replace("\0", ""))
    form = PageForm(posted(request), member, name=name)
    if form.is_valid():
        return redirect(services.create_page(member, **form.as_columns(form.cleaned_data)))
    return render(request, "journal/edit.html", {"form": form})


@for_members
def read_page(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    [page] = known.known(member, [access.page(member, page_id)])
    standing = [it for it in shown.standing(member) if (it.page_id == page.id) is member.is_gm]
    party = known.party(member)
    # One who has retired, or whom nobody plays, may know it too.
    knowers = party + [it for it in page.characters if it not in party]
    context = {"page": page, "audience": party, "knowers": knowers, "standing": standing}
    return render(request, "journal/page.html", context)


@for_members
def edit_page(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    row = get_object_or_404(access.own_pages(member), pk=page_id)
    form = PageForm(posted(request), member, row)
    if form.is_valid():
        services.change_page(member, row, form.as_columns(form.changes))
        return redirect(row)
    return render(request, "journal/edit.html", {"form": form, "page": known.listed(member, [row])[0]})


@for_members
def delete_page(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    row = get_object_or_404(access.own_pages(member), pk=page_id)
    if request.method == "POST":
        services.delete_page(member, row)
        return redirect("journal", member.campaign_id)
    return render(request, "journal/delete.html", {"page": known.listed(member, [row])[0]})
