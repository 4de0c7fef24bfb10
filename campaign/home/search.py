from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.campaigns.access import for_members
from campaign.campaigns.models import Member
from campaign.campaigns.search import find


@for_members
def search_page(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "home/search.html", {"results": find(member, request.GET.get("q", ""))})
