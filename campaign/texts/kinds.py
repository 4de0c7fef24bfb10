"""The sections that have texts, as this app uses them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db.models import CharField, JSONField, Model, Q, QuerySet, TextField
from django.http import Http404
from django.urls import reverse
from django.utils.text import capfirst

from campaign.campaigns.content import Search, Section, Texts, sections
from campaign.campaigns.models import Member
from campaign.core.models import fields_of

# A section's name and a row's id.
Place = tuple[str, int]
_REF = re.compile(r"(\w+)-([0-9]{1,18})")


@dataclass(frozen=True, eq=False)
class Kind:
    section: Section
    texts: Texts
    search: Search

    @property
    def name(self) -> str:
        return self.section.name

    @property
    def fields(self) -> tuple[str, ...]:
        return self.texts.shared + self.texts.secret

    @cached_property
    def worded(self) -> frozenset[str]:
        """The columns whose change the index must follow."""
        wordy = (CharField, TextField, JSONField, ArrayField)
        columns = (
            it.name for it in fields_of(self.section.model) if isinstance(it, wordy) and not it.choices
        )
        return frozenset(columns) - {"search_text", *self.texts.wordless}

    def label_of(self, field: str) -> str:
        column: Any = self.section.model._meta.get_field(field)
        return str(capfirst(column.verbose_name))

    def campaign_id(self, row: Model) -> int | None:
        *parents, last = self.section.owner.split("__")
        owner: int | None = getattr(reduce(getattr, parents, row), f"{last}_id")
        return owner

    def heads(self, member: Member, ids: Collection[int]) -> QuerySet:
        """Those that the member sees, without their texts."""
        return self.texts.rows(member).filter(pk__in=ids).prefetch_related(None).defer(*self.fields)

    def editable(self, member: Member) -> QuerySet:
        rows = self.texts.rows(member)
        if member.is_gm:
            return rows.filter(**{self.section.owner: member.campaign_id})
        return self.texts.editable(member) if self.texts.editable else rows.none()


@dataclass(frozen=True)
class Target:
    """A row, as one member knows it."""

    of: Kind
    row: Any
    member: Member

    @property
    def place(self) -> Place:
        return self.of.name, self.row.pk

    @property
    def kind(self) -> str:
        return self.of.search.kind

    @property
    def label(self) -> str:
        return str(self.of.search.label)

    @property
    def id(self) -> int:
        return int(getattr(self.row, "known_id", self.row.pk))

    @property
    def ref(self) -> str:
        return f"{self.kind}-{self.id}"

    @property
    def name(self) -> str:
        return str(self.row)

    @property
    def url(self) -> str:
        texts = self.of.texts
        if texts.url:
            return texts.url(self.member, self.row)
        if texts.route:
            return reverse(texts.route, args=[self.member.campaign_id, self.row.pk])
        return str(self.row.get_absolute_url())


@cache
def by_model() -> dict[type[Model], Kind]:
    """In the order of their ranks."""
    kinds = (Kind(it, it.texts, it.search) for it in sections().values() if it.texts and it.search)
    return {it.section.model: it for it in sorted(kinds, key=lambda kind: kind.search.rank)}


@cache
def by_name() -> dict[str, Kind]:
    return {it.name: it for it in by_model().values()}


def in_reach(member: Member) -> Q:
    """For the index: the campaign's rows and the site's. It says nothing of who sees them."""
    return Q(campaign=member.campaign_id) | Q(campaign=None)


def seen(member: Member, places: Iterable[Place]) -> dict[Place, Target]:
    """With one query a section."""
    ids: dict[str, set[int]] = {}
    for section, row_id in places:
        ids.setdefault(section, set()).add(row_id)
    return {
        (name, row.pk): Target(kind, row, member)
        for name, kind in by_name().items()
        if name in ids
        for row in kind.heads(member, ids[name])
    }


def target(member: Member, ref: str, *, bare: bool = False) -> Target:
    """`ref` is a kind and an id, as search gives them: `page-12`. A `bare` row has nothing prefetched."""
    parts = _REF.fullmatch(ref)
    for kind in by_model().values():
        if parts and kind.search.kind == parts[1]:
            rows = kind.texts.rows(member)
            rows = rows.prefetch_related(None) if bare else rows
            key = "known_id" if kind.texts.known_ids and not member.is_gm else "pk"
            if row := rows.filter(**{key: int(parts[2])}).first():
                return Target(kind, row, member)
    raise Http404
