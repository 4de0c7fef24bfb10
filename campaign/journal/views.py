from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.core.fields import NAME_LENGTH
from campaign.core.pages import paginated, posted
from campaign.core.text import plain
from campaign.journal import access, known, services
from campaign.journal.forms import PageForm


@for_members
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    entries = paginated(request, access.pages(member).defer("text", "gm_notes").order_by("name", "pk"))
    entries.object_list = known.listed(member, entries)
    return render(request, "journal/list.html", {"entries": entries})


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
    return render(request, "journal/page.html", {"page": page})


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
