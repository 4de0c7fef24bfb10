"""What items and creatures have in common as `Texts`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.urls import reverse

from campaign.campaigns.models import Member
from campaign.catalogues.models import CatalogueEntry


def names(entry: CatalogueEntry) -> tuple[str, str]:
    return entry.name, entry.name_en


def url(member: Member, entry: CatalogueEntry) -> str:
    return reverse(str(entry._meta.model_name), args=[member.campaign_id, entry.pk])


def field_words(entry: Any, fields: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """Of these free fields, in both languages."""
    for field in fields:
        own = field["name"], field["value"]
        yield from {": ".join(own): 0, ": ".join(entry.translations.get(it, it) for it in own): 0}
