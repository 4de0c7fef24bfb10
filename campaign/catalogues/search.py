from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse

from campaign.campaigns.content import Found
from campaign.campaigns.models import Member
from campaign.campaigns.search import EACH_KIND
from campaign.core.search import matching


def find_entries(
    entries: QuerySet, member: Member, typed: str, detail: Callable[[Any], str]
) -> Iterator[Found]:
    """A site's entry that has no page leads to the list."""
    listing = reverse(f"{entries.model._meta.model_name}s", args=[member.campaign_id])
    for entry in matching(entries, typed)[:EACH_KIND]:
        url = reverse(entry._meta.model_name, args=[member.campaign_id, entry.pk])
        if entry.site and not entry.HAS_PAGE:
            url = f"{listing}?{urlencode({'q': entry.shown_name})}"
        yield Found(entry.pk, entry.shown_name, url, detail(entry))
