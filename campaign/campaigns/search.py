"""Search over all that a campaign holds."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from campaign.campaigns.content import Found, Search, sections
from campaign.campaigns.models import Member
from campaign.core.search import matches, search_words

EACH_KIND = 10


def searches() -> list[Search]:
    return sorted((it.search for it in sections().values() if it.search), key=lambda search: search.rank)


def find(member: Member, typed: str) -> list[dict[str, Any]]:
    return [
        {"kind": search.kind, "label": search.label, **found._asdict()}
        for search in (searches() if search_words(typed) else ())
        for found in islice(search.find(member, typed) if search.find else (), EACH_KIND)
    ]


def by_name(rows: Iterable[Any], typed: str) -> Iterator[Found]:
    return (Found(row.pk, str(row), row.get_absolute_url()) for row in rows if matches(str(row), typed))
