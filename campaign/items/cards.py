"""Items as a print has them: each once, with the start of its description."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Left

from campaign.catalogues.models import in_readers_language
from campaign.core.fields import TEXT_LENGTH
from campaign.core.markdown import public, start_of
from campaign.items.models import Item

MOST_CARDS = 200
PRINTED_LENGTH = 2000


class Excerpt(NamedTuple):
    """What rows that point at an item defer: the start of its description, and its free fields."""

    text: str = ""
    cut: bool = False
    fields: Sequence[dict[str, Any]] = ()
    players_fields: Sequence[dict[str, Any]] = ()


def _start_of(column: str, length: int) -> Case:
    """Comments must not use up the excerpt, or its length would tell of them."""
    commented = Q((f"{column}__regex", "%%|<!--|---"))
    return Case(When(commented, then=Left(column, TEXT_LENGTH)), default=Left(column, length + 1))


@cache
def _starts(length: int) -> QuerySet[Any]:
    starts = {"start": _start_of("description", length), "start_en": _start_of("description_en", length)}
    return Item.objects.only("free_fields", "translations").annotate(**starts).order_by()


def excerpts(item_ids: Iterable[int], length: int) -> dict[int, Excerpt]:
    ids, found = set(item_ids), {}
    for item in _starts(length).filter(pk__in=ids) if ids else ():
        text = public(in_readers_language(item.start, item.start_en))
        found[item.pk] = Excerpt(
            start_of(text, length), len(text) > length, item.shown_fields, item.players_fields
        )
    return found


def item_cards(item_ids: Iterable[int | None]) -> list[tuple[Item, str, bool]]:
    ids = list(dict.fromkeys(filter(None, item_ids)))[:MOST_CARDS]
    rows = Item.objects.filter(pk__in=ids)
    found = rows.defer("description", "description_en").prefetch_related("effect_rows").in_bulk()
    texts = excerpts(ids, PRINTED_LENGTH)
    return [(found[pk], texts[pk].text, texts[pk].cut) for pk in ids if pk in found and pk in texts]
