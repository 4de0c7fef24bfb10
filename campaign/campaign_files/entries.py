"""Items and creatures by their content. The file does not say which were the site's."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaign.campaign_files.sections import ITEMS, Section, Values


def contents(section: Section, entries: QuerySet[Any]) -> Iterator[tuple[int, Values]]:
    for entry in entries.prefetch_related("effect_rows") if section is ITEMS else entries:
        values = {key: getattr(entry, key) for key in section.keys}
        if section is ITEMS:
            values["effects"] = [effect.as_dict() for effect in entry.effects]
        yield entry.pk, values


def fingerprint(values: Values) -> bytes:
    return msgspec.json.encode([values["name"], {**values, "id": 0}], order="sorted")
