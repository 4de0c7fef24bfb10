"""The sheets, encounters and scenes that use an entry."""

from collections.abc import Iterator

from django.db.models import Model, Q, QuerySet

from campaign.campaigns.content import Section, sections
from campaign.catalogues.models import CatalogueEntry


def _users(entries: QuerySet) -> Iterator[tuple[Section, str, QuerySet]]:
    """Each kind of row that points at these entries, the field that points, and the rows."""
    for section in sections().values():
        for field in (name for name, model in section.links.items() if model is entries.model):
            yield (
                section,
                field,
                section.model._default_manager.filter(Q((f"{field}__in", entries.values("pk")))),
            )


def places_of(entries: QuerySet) -> list[Model]:
    users = (
        (row, it)
        for it, field, rows in _users(entries)
        if field != it.part_of
        for row in rows.select_related()
    )
    return list(dict.fromkeys(getattr(row, section.parent) for row, section in users))


def parts_of(entry: CatalogueEntry, campaign_id: int) -> Iterator[tuple[str, QuerySet]]:
    """What one campaign has added to an entry, such as a creature's checks, and the field that points."""
    for section, field, rows in _users(entry.as_queryset()):
        if field == section.part_of:
            yield field, rows.filter(Q((section.owner, campaign_id)))


def ids_in_use(entries: QuerySet) -> set[int]:
    return {pk for _section, field, rows in _users(entries) for pk in rows.values_list(field, flat=True)}


def campaigns_using(entries: QuerySet) -> set[int]:
    return {pk for it, _field, rows in _users(entries) for pk in rows.values_list(it.owner, flat=True)}
