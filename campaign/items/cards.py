"""Items as a print has them: each once, with the start of its description."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.db.models.functions import Left

from campaign.catalogues.models import in_readers_language
from campaign.items.models import Item

MOST_CARDS = 200
PRINTED_LENGTH = 2000
# The start of a description, and whether there is more.
Excerpt = tuple[str, bool]


def excerpts(items: QuerySet[Item], length: int) -> dict[int, Excerpt]:
    rows = items.values_list("pk", Left("description", length + 1), Left("description_en", length + 1))
    texts = {pk: in_readers_language(text, english) for pk, text, english in rows}
    return {pk: (text[:length], len(text) > length) for pk, text in texts.items()}


def item_cards(item_ids: Iterable[int | None]) -> list[tuple[Item, str, bool]]:
    ids = list(dict.fromkeys(filter(None, item_ids)))[:MOST_CARDS]
    rows = Item.objects.filter(pk__in=ids)
    found = rows.defer("description", "description_en").prefetch_related("effect_rows").in_bulk()
    texts = excerpts(rows, PRINTED_LENGTH)
    return [(found[pk], *texts[pk]) for pk in ids if pk in found and pk in texts]
