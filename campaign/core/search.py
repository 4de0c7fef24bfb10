"""Finding rows by what someone types, however either was spelt."""

from typing import Any, TypeVar

from django.db import models
from django.db.models import QuerySet

from campaign.core.fields import NAME_LENGTH
from campaign.core.text import fold, search_text

Row = TypeVar("Row", bound=models.Model)


class Searchable(models.Model):
    search_text = models.TextField(editable=False, default="")

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        self.fill_search_text()
        if options.get("update_fields"):
            options["update_fields"] = [*options["update_fields"], "search_text"]
        super().save(*args, **options)

    def fill_search_text(self) -> None:
        """A bulk write does not go through `save`, and calls this itself."""
        self.search_text = search_text(*self.searched())

    def searched(self) -> list[str]:
        raise NotImplementedError


def search_words(typed: str) -> list[str]:
    return fold(typed[:NAME_LENGTH].replace("\0", "")).split()


def matching(rows: QuerySet[Row], typed: str) -> QuerySet[Row]:
    for word in search_words(typed):
        rows = rows.filter(search_text__contains=word)
    return rows


def matches(text: str, typed: str) -> bool:
    return all(word in fold(text) for word in search_words(typed))
