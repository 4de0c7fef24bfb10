"""Narrowing a GM's list of items or creatures by what its address says."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Func, JSONField, QuerySet, Value
from django.utils.translation import gettext as _

from campaign.campaigns.models import Member
from campaign.catalogues import access
from campaign.catalogues.free_fields import is_short
from campaign.catalogues.models import in_readers_language
from campaign.core.ordering import counting_key
from campaign.core.search import matching
from campaign.core.text import fold

MOST_OPTIONS = 200
FIELD_FILTERS = 3

Options = list[tuple[str, Any]]


@dataclass(frozen=True)
class Pick:
    """One of the list's drop-downs. Its label stands in it while nothing is chosen."""

    name: str
    label: str
    options: Options
    chosen: str


class ListFilters:
    """`rows` are what is left. A choice that is not on offer narrows nothing."""

    def __init__(self, member: Member, rows: QuerySet[Any], query: Mapping[str, Any]) -> None:
        self.member, self.query, self.all, self.rows = member, query, rows, rows
        self.picks: list[Pick] = []
        # The fields that were asked about, which each row then shows first.
        self.fields: list[str] = []
        self.narrow()
        self._by_source()
        self._by_fields()
        self.rows = matching(self.rows, query.get("q", ""))

    def narrow(self) -> None:
        """By what only one kind of entry has."""

    @property
    def narrowed(self) -> bool:
        return bool(self.query.get("q") or any(it.chosen for it in self.picks))

    def pick(self, name: str, label: str, options: Options) -> str:
        chosen = asked if (asked := self.query.get(name, "")) in dict(options) else ""
        if options:
            self.picks.append(Pick(name, label, options, chosen))
        return chosen

    def _by_source(self) -> None:
        named = [(str(it.pk), str(it)) for it in access.switched_on(self.member)]
        options = [("own", _("The campaign's own")), ("site", _("Site catalogue")), *named]
        if source := self.pick("from", _("From anywhere"), options):
            by_id = {"catalogue": source} if source.isdigit() else {"campaign__isnull": source == "site"}
            self.rows = self.rows.filter(**by_id)

    def _by_fields(self) -> None:
        spellings = field_names(self.all)
        names = commonest(dict.fromkeys(spellings, 1))
        for place in range(1, FIELD_FILTERS + 1):
            if not (name := self.pick(f"field{place}", _("By a field…"), names)):
                return
            self.fields.append(name)
            holders = holders_by_value(self.rows, spellings[name])
            values = commonest({value: len(ids) for value, ids in holders.items()})
            if not (value := self.pick(f"value{place}", _("Any value"), values)):
                return
            self.rows = self.rows.filter(pk__in=holders[value])


def commonest(uses: Mapping[str, int]) -> Options:
    names = (name for name, _uses in Counter(uses).most_common(MOST_OPTIONS))
    return [(name, name) for name in sorted(names, key=counting_key)]


def _found(path: str) -> Func:
    template = "jsonb_path_query_array(%(expressions)s::jsonpath)"
    return Func(F("free_fields"), Value(path), template=template, output_field=JSONField())


def shown_in(translations: Mapping[str, str], text: str) -> str:
    return in_readers_language(text, translations.get(text, ""))


def grouped(pairs: Iterable[tuple[str, Any]]) -> dict[str, set[Any]]:
    """Texts that fold alike are one, under the first spelling."""
    spelt: dict[tuple[bool, str], str] = {}
    groups: dict[str, set[Any]] = defaultdict(set)
    for text, member in pairs:
        groups[spelt.setdefault(_gist(text), text)].add(member)
    return dict(groups)


def field_names(rows: QuerySet[Any]) -> dict[str, set[str]]:
    """Each field's name as the reader sees it, with the names that it is stored under."""
    named = rows.prefetch_related(None).order_by().annotate(names=_found("$[*].name"))
    found = named.values_list("names", "translations").distinct()
    return grouped(sorted({(shown_in(english, name), name) for names, english in found for name in names}))


def holders_by_value(rows: QuerySet[Any], names: Iterable[str]) -> dict[str, set[int]]:
    wanted = " || ".join(f"@.name == {json.dumps(name, ensure_ascii=False)}" for name in names)
    valued = rows.prefetch_related(None).order_by("pk").annotate(found=_found(f"$[*] ? ({wanted})"))
    found = valued.values_list("pk", "found", "translations")
    return grouped(
        (shown_in(english, it["value"]), pk)
        for pk, fields, english in found
        for it in fields
        if it["value"] and is_short(it)
    )


def with_field(rows: QuerySet[Any], name: str, value: str) -> QuerySet[Any]:
    stored = {
        it
        for shown, names in field_names(rows).items()
        for it in names
        if fold(name) in (fold(shown), fold(it))
    }
    holders = holders_by_value(rows, stored) if stored else {}
    return rows.filter(pk__in=[pk for it, ids in holders.items() if _gist(it) == _gist(value) for pk in ids])


def _gist(text: str) -> tuple[bool, str]:
    """Folding drops a minus sign."""
    return text.startswith(("-", "−")), fold(text)
