"""What a picture is on: any row with a link to it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from campaign.campaigns.content import Section, sections
from campaign.pictures.models import Picture


def links() -> Iterator[tuple[Section, str]]:
    for section in sections().values():
        yield from ((section, key) for key, target in section.links.items() if target is Picture)


def loose(pictures: QuerySet[Picture]) -> QuerySet[Picture]:
    """Those that are on nothing."""
    users = (section.model._base_manager.filter(**{key: OuterRef("pk")}) for section, key in links())
    return pictures.filter(*(~Exists(rows) for rows in users))


def uses(picture: Picture, most: int = 20) -> list[Any]:
    """For a GM's eyes."""
    found = (section.model._base_manager.filter(**{key: picture})[:most] for section, key in links())
    return [row for rows in found for row in rows][:most]
