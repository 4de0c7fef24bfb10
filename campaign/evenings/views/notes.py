from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.core.pages import changed, is_scripted, posted
from campaign.core.text import plain
from campaign.evenings import access
from campaign.evenings.forms import NoteForm, read_line
from campaign.evenings.models import Note
from campaign.evenings.services import notes


def _its_evening(member: Member, note: Note) -> str:
    row = access.holding(member, note.at)
    return row.get_absolute_url() if row else reverse("evenings", args=[member.campaign_id])


@for_gms
@require_POST
def add_note(request: HttpRequest, member: Member, evening_id: int | None = None) -> HttpResponse:
    """With no evening, it was typed at the table."""
    row = access.evening(member, evening_id) if evening_id else None
    form = NoteForm(request.POST)
    back = row.get_absolute_url() if row else reverse("table", args=[member.campaign_id])
    if form.is_valid():
        notes.add_note(member, row, **form.cleaned_data)
        return changed(request, back)
    if is_scripted(request):
        form.require_valid()
    return render(request, "evenings/note.html", {"form": form, "back": back})


@for_gms
def reword(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    row = access.evening(member, evening_id)
    if "line" not in request.GET:
        return redirect(row)
    line = notes.line_of(member, *read_line(request.GET["line"]))
    text = line.text if line.written else plain(line.text)
    form = NoteForm(posted(request), initial={"text": text, "shared": line.shared})
    if form.is_valid():
        notes.correct(member, line.kind, line.at, **form.merged)
        return redirect(row)
    context = {"form": form, "back": row.get_absolute_url(), "correcting": True}
    return render(request, "evenings/note.html", context)


@for_gms
@require_POST
def strike(request: HttpRequest, member: Member, evening_id: int) -> HttpResponse:
    row = access.evening(member, evening_id)
    restore = request.POST.get("restore")
    notes.strike(member, *read_line(restore or request.POST.get("line", "")), struck=not restore)
    return changed(request, row.get_absolute_url())


@for_members
def find_note(request: HttpRequest, member: Member, note_id: int) -> HttpResponse:
    return redirect(_its_evening(member, access.note(member, note_id)))


@for_gms
def edit_note(request: HttpRequest, member: Member, note_id: int) -> HttpResponse:
    note = access.note(member, note_id)
    form, back = NoteForm(posted(request), instance=note), _its_evening(member, note)
    if form.is_valid():
        notes.change_note(member, note, form.changes)
        return redirect(back)
    return render(request, "evenings/note.html", {"form": form, "back": back, "correcting": note.about})


@for_gms
def delete_note(request: HttpRequest, member: Member, note_id: int) -> HttpResponse:
    note = access.note(member, note_id)
    back = _its_evening(member, note)
    if request.method == "POST":
        notes.delete_note(member, note)
        return redirect(back)
    return render(request, "evenings/delete_note.html", {"note": note, "back": back})
