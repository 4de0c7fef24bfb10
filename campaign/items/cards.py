"""Items as a print has them: each once, with the start of its description."""

from collections.abc import Iterable

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Left

from campaign.catalogues.models import in_readers_language
from campaign.core.fields import TEXT_LENGTH
from campaign.core.markdown import public
from campaign.items.models import Item

MOST_CARDS = 200
PRINTED_LENGTH = 2000
# The start of a description, and whether there is more.
Excerpt = tuple[str, bool]


def _start_of(column: str, length: int) -> Case:
    """Comments must not use up the excerpt, or its length would tell of them."""
    commented = Q((f"{column}__regex", "%%|<!--|---"))
    return Case(When(commented, then=Left(column, TEXT_LENGTH)), default=Left(column, length + 1))


def excerpts(items: QuerySet[Item], length: int) -> dict[int, Excerpt]:
    rows = items.values_list("pk", _start_of("description", length), _start_of("description_en", length))
    texts = {pk: public(in_readers_language(text, english)) for pk, text, english in rows}
    return {pk: (text[:length], len(text) > length) for pk, text in texts.items()}


def item_cards(item_ids: Iterable[int | None]) -> list[tuple[Item, str, bool]]:
    ids = list(dict.fromkeys(filter(None, item_ids)))[:MOST_CARDS]
    rows = Item.objects.filter(pk__in=ids)
    found = rows.defer("description", "description_en").prefetch_related("effect_rows").in_bulk()
    texts = excerpts(rows, PRINTED_LENGTH)
    return [(found[pk], *texts[pk]) for pk in ids if pk in found and pk in texts]
