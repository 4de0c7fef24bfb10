from django.http import HttpRequest, HttpResponse

from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.campaigns.search import find
from campaign.core.pages import page


@for_members
def search_page(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, "home/search.html", {"results": find(member, request.GET.get("q", ""))})
