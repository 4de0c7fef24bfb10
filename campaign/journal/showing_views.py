"""The taps that show something, and put it away."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms, for_members
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.characters.access import characters
from campaign.core.pages import SUGGESTIONS, changed
from campaign.journal import access, known, services, showing
from campaign.journal.forms import named
from campaign.pictures.access import pictures

EVERYONE = "everyone"


def audience(request: HttpRequest, member: Member) -> list[int]:
    """The character that a form names, or none for everyone. A form that does not say is refused."""
    sent = request.POST.get("audience", "")
    return [] if sent == EVERYONE else [read_row(sent, characters(member)).pk]


@for_gms
@require_POST
def show_page(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    page = access.page(member, page_id)
    showing.show_page(member, page, audience(request, member))
    return changed(request, page.get_absolute_url())


@for_gms
@require_POST
def show_picture(request: HttpRequest, member: Member, picture_id: int) -> HttpResponse:
    picture = get_object_or_404(pictures(member), pk=picture_id)
    showing.show_picture(member, picture, audience(request, member))
    return changed(request, reverse("table", args=[member.campaign_id]))


@for_members
@require_POST
def put_away(request: HttpRequest, member: Member, showing_id: int) -> HttpResponse:
    showing.put_away(member, get_object_or_404(access.showings(member), pk=showing_id))
    return changed(request, reverse("table", args=[member.campaign_id]))


@for_gms
@require_POST
def set_known(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    page, knows = access.page(member, page_id), "tell" in request.POST
    who = request.POST.get("tell" if knows else "forget", "")
    character = None if who == EVERYONE else read_row(who, characters(member)).pk
    services.set_known(member, page, character, knows=knows)
    return changed(request, page.get_absolute_url())


@for_gms
def pages_to_show(request: HttpRequest, member: Member) -> HttpResponse:
    """With nothing typed, the newest that the GM wrote."""
    rows, typed = access.pages(member).defer("text", "gm_notes").reverse(), request.GET.get("q", "")
    rows = named(rows, typed) if typed.strip() else rows.filter(from_table=False, by_player=False)
    context = {"pages": known.listed(member, rows[:SUGGESTIONS]), "audience": known.party(member)}
    return render(request, "journal/found.html", context)
