from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.campaigns.access import for_members, for_members_without_lock
from campaign.campaigns.models import Member
from campaign.core.fields import NAME_LENGTH
from campaign.core.pages import autosaved, paginated, posted
from campaign.core.text import plain
from campaign.journal import access, known, services, shown
from campaign.journal.forms import Filters, PageForm, TextsForm


@for_members
def journal(request: HttpRequest, member: Member) -> HttpResponse:
    filters = Filters(request.GET, member, known.party(member))
    entries = paginated(request, filters.pages())
    entries.object_list = known.listed(member, entries)
    context = {"entries": entries, "filters": filters, "standing": shown.standing(member)}
    return render(request, "journal/list.html", context | {"narrowed": filters.has_changed()})


@for_members_without_lock
def new_page(request: HttpRequest, member: Member) -> HttpResponse:
    """A link to nothing leads here, with its `name`."""
    name = plain(request.GET.get("name", "")[:NAME_LENGTH].replace("\0", ""))
    form = PageForm(posted(request), member, name=name)
    if form.is_valid():
        try:
            files = request.FILES.getlist("file")
            return redirect(services.create_with_files(member, files, form.as_columns(form.cleaned_data)))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "journal/edit.html", {"form": form})


@for_members
def read_page(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    rows = access.own_pages(member) if request.method == "POST" else access.pages(member)
    row = get_object_or_404(rows, pk=page_id)
    [page] = known.known(member, [row])
    form = TextsForm(posted(request), page)
    if form.is_valid():
        services.change_page(member, row, form.changes)
    if answer := autosaved(request, form, row):
        return answer
    standing = [it for it in shown.standing(member) if (it.page_id == page.id) is member.is_gm]
    party = known.party(member)
    # One who has retired, or whom nobody plays, may know it too.
    knowers = party + [it for it in page.characters if it not in party]
    context = {"page": page, "form": form, "audience": party, "knowers": knowers, "standing": standing}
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
    sources = services.linking_to(member, row)
    # A link that was made since the question was asked makes it be asked again.
    if request.method == "POST" and (request.POST.get("in_use") or not sources):
        services.delete_page(member, row, even_in_use=True)
        return redirect("journal", member.campaign_id)
    context: dict[str, object] = {"page": known.listed(member, [row])[0], "sources": sources}
    context["was_shown"] = access.showings(member).filter(page=row).exists()
    return render(request, "journal/delete.html", context)
