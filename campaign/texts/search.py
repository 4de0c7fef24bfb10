"""Search over all that a member may see of a campaign."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import F, Func, IntegerField, Q, Value
from django.db.models.lookups import Exact

from campaign.campaigns.content import Search, sections
from campaign.campaigns.models import Member
from campaign.core.search import search_words
from campaign.texts import index, kinds
from campaign.texts.kinds import Kind, Target
from campaign.texts.lines import Line, line_around
from campaign.texts.models import Wording

EACH_KIND = 10
PAGE, LAST_PAGE = 50, 200
# More of a long query's bits would rule out next to nothing more.
_MOST_BITS = 12


@dataclass(frozen=True)
class Result:
    kind: str
    label: str
    id: int
    name: str
    url: str
    detail: str
    line: Line = field(default_factory=Line)


@dataclass(frozen=True)
class Group:
    kind: str
    label: str
    results: list[Result]
    more: bool


def page_number(typed: str) -> int:
    return min(max(int(typed), 1), LAST_PAGE) if typed.isdecimal() and len(typed) < 9 else 1


def searches() -> list[Search]:
    return sorted((it.search for it in sections().values() if it.search), key=lambda search: search.rank)


def _candidates(member: Member, words: list[str]) -> dict[str, list[int]]:
    """By section, the rows whose signature allows the words. This reads no text, so its size hardly counts.

    Those with the words in their name come first, then the campaign's own, then the newest.
    """
    bits = sorted(set().union(*map(index.bits_of, words)))[:_MOST_BITS]
    are_set = (
        Exact(Func("signature", Value(it), function="get_bit", output_field=IntegerField()), 1) for it in bits
    )
    named = Q(*(Q(name__contains=it) | Q(other_name__contains=it) for it in words))
    order: list[Any] = [~named, F("campaign").asc(nulls_last=True), "-id"]
    rows = Wording.objects.filter(kinds.in_reach(member), *are_set)
    return dict(
        rows.values("section").annotate(ids=ArrayAgg("row_id", order_by=order)).values_list("section", "ids")
    )


def _matching(member: Member, kind: Kind, words: list[str], candidates: list[int], most: int) -> list[int]:
    """It reads the words of the first few, and of the rest only if it must."""
    rows = Wording.objects.filter(section=kind.name)
    for word in words:
        rows = rows.filter(
            Q(shared_words__contains=word) | (Q(secret_words__contains=word) if member.is_gm else Q())
        )
    found: list[int] = []
    start, size = 0, 4 * most
    while start < len(candidates) and len(found) < most:
        batch = candidates[start : start + size]
        visible = kind.texts.rows(member).filter(pk__in=batch).values("pk")
        matched = set(
            rows.filter(row_id__in=batch).filter(row_id__in=visible).values_list("row_id", flat=True)
        )
        found += (it for it in batch if it in matched)
        start, size = start + size, min(8 * size, 10_000)
    return found[:most]


def _results(member: Member, kind: Kind, words: list[str], ids: list[int]) -> Iterator[Result]:
    rows = {it.pk: it for it in kind.texts.rows(member).filter(pk__in=ids)} if ids else {}
    for it in (Target(kind, rows[pk], member) for pk in ids if pk in rows):
        detail = kind.search.detail(it.row) if kind.search.detail and member.is_gm else ""
        line = line_around(index.passages(kind, it.row, secrets=member.is_gm), words)
        yield Result(it.kind, it.label, it.id, it.name, it.url, str(detail), line)


def find(member: Member, typed: str, only: str = "", page: int = 1) -> list[Group]:
    """The first few of each kind, or a page of `only` one."""
    if not (words := search_words(typed)):
        return []
    start, end = ((page - 1) * PAGE, page * PAGE) if only else (0, EACH_KIND)
    candidates, groups = _candidates(member, words), []
    for name, label in {it.kind: it.label for it in searches() if only in ("", it.kind)}.items():
        ids: list[int] = []
        # A player's items go by the ids of lots, which a sheet and the stash number apart.
        results: dict[tuple[int, str], Result] = {}
        if kind := next((it for it in kinds.by_model().values() if it.search.kind == name), None):
            ids = _matching(member, kind, words, candidates.get(kind.name, []), end + 1)
            results = {(it.id, it.name): it for it in _results(member, kind, words, ids[start:end])}
        finders = (it.find for it in searches() if it.kind == name and it.find)
        others = (it for find in finders for it in find(member, typed) if (it.id, it.name) not in results)
        unindexed = [Result(name, label, *it) for it in islice(others, max(end + 1 - len(ids), 0))]
        if shown := [*results.values(), *unindexed[max(start - len(ids), 0) : end - len(ids)]]:
            groups.append(Group(name, label, shown, more=len(ids) + len(unindexed) > end))
    return groups
