"""Where entries are imported to and exported from: one of the site's catalogues, or a campaign's own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.adventures.services.creature_checks import checks_by_creature
from campaign.campaigns import access
from campaign.campaigns.models import Member
from campaign.catalogue_files.columns import NAMESAKE, Kind
from campaign.catalogue_files.effect_filters import GROUPS, FilterParser
from campaign.catalogue_files.formats.grid import tidy
from campaign.catalogue_files.rows import Key, name_key
from campaign.catalogues.models import Catalogue, CatalogueEntry
from campaign.core.text import plain
from campaign.gateway.locks import lock_name
from campaign.items.models import ItemEffect
from campaign.items.terms import named_by


@dataclass(frozen=True)
class Scope:
    """With a `gm` it is that campaign's. With neither that nor a `catalogue`, the site's general one."""

    kind: Kind
    gm: Member | None = None
    catalogue: Catalogue | None = None

    @property
    def owner(self) -> dict[str, Any]:
        return {"campaign": self.gm and self.gm.campaign, "catalogue": self.catalogue}

    @property
    def columns(self) -> list[str]:
        return [key for key, column in self.kind.columns.items() if not (self.gm and column.site_only)]

    @property
    def fields(self) -> list[str]:
        return [key for key in self.kind.fields if key in self.columns]

    @property
    def wholes(self) -> list[str]:
        return [key for key in self.kind.wholes if not (self.gm and key == "translations")]

    def column_of(self, key: str) -> str | None:
        """The model's field for one of an entry's values. None for what is in rows of its own."""
        if key == "checks":
            return None if self.gm else "offered_checks"
        return None if key == "effects" else key

    def rows(self) -> QuerySet[CatalogueEntry]:
        rows = self.kind.model._default_manager.filter(**self.owner)
        # A campaign's retired item is one that its GM deleted while a sheet held it.
        return rows.filter(retired=False) if self.gm else rows

    def entries(self) -> Iterator[tuple[int, Key, dict[str, Any]]]:
        """Each entry's id, key and values, oldest first. Those of one name are numbered in that order."""
        apart: dict[int, list[dict[str, Any]]] = {}
        if self.kind.has_effects:
            for effect in self._effects().values("item", "value", *GROUPS, "hidden"):
                apart.setdefault(effect.pop("item"), []).append(dict(effect))
        elif self.gm:
            apart = checks_by_creature(self.gm, self.rows())
        seen: Counter[str] = Counter()
        columns = {key: self.column_of(key) for key in (*self.fields, *self.wholes)}
        for row in self.rows().order_by("id").values("id", *filter(None, columns.values())).iterator(200):
            pk, name = row["id"], name_key(plain(tidy(row["name"])))
            seen[name] += 1
            values = {key: row[it] if it else apart.get(pk, []) for key, it in columns.items()}
            yield pk, (name, seen[name]), values | ({NAMESAKE: seen[name]} if seen[name] > 1 else {})

    def _effects(self) -> QuerySet[Any]:
        return ItemEffect.objects.filter(item__in=self.rows().values("pk"))

    def terms(self) -> dict[str, list[str]]:
        """The skills and tags that are known here."""
        if self.gm:
            return {"skills": self.gm.campaign.skills, "tags": self.gm.campaign.tags}
        return named_by(self._effects())

    def filter_parser(self) -> FilterParser:
        return FilterParser(**self.terms()) if self.kind.has_effects else FilterParser()

    def lock(self) -> None:
        """Until the transaction ends, so that a file sent twice at once is still added once."""
        if self.gm:
            access.lock(self.gm.campaign_id)
            self.gm.campaign.refresh_from_db()
        else:
            lock_name(f"import {self.kind.key}")
