"""The history's pages."""

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.campaigns import history
from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.core.pages import changed, paginated


def history_page(request: HttpRequest, member: Member, subject: Model | None = None) -> HttpResponse:
    entries = paginated(request, history.entries(member, subject))
    context = {"entries": entries, "changes": history.show(member, entries), "subject": subject}
    return render(request, "campaigns/history.html", context)


@for_members
def of_campaign(request: HttpRequest, member: Member) -> HttpResponse:
    return history_page(request, member)


@for_members
@require_POST
def undo(request: HttpRequest, member: Member, change_id: int) -> HttpResponse:
    history.undo(member, get_object_or_404(history.entries(member), pk=change_id))
    return changed(request, reverse("changes", args=[member.campaign_id]))
