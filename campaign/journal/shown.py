"""A showing as one member may know it, and what it tells an evening."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet, Value
from django.db.models.functions import JSONObject
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.campaigns.happenings import Happening, Span
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled_values
from campaign.characters.access import characters
from campaign.core.markdown import public
from campaign.core.text import isolate, listed
from campaign.journal import access
from campaign.journal.known import Knower
from campaign.journal.models import GLYPHS, Page, Showing

MOST_STANDING = 6


@dataclass(frozen=True)
class Shown:
    id: int
    at: datetime
    raised_at: datetime
    everyone: bool
    # For a player, only their own.
    characters: list[Knower]
    page_id: int
    url: str
    name: str
    kind: str
    from_table: bool
    text: str
    pictures: list[int]

    @property
    def glyph(self) -> str:
        return GLYPHS[self.kind]

    @property
    def is_new(self) -> bool:
        return self.raised_at > timezone.now() - access.AN_EVENING

    @property
    def to(self) -> str:
        return listed(it.name for it in self.characters)


def shown(member: Member, rows: QuerySet[Showing], *, texts: bool = False) -> list[Shown]:
    return _read(member, _with_pages(member, rows, texts=texts))


def _with_pages(member: Member, rows: QuerySet[Showing], *, texts: bool) -> QuerySet[Any, Any]:
    """In one query, since every sheet asks."""
    to = characters(member).filter(showings=OuterRef("pk")).order_by("pk")
    pictures = Page.pictures.through.objects.filter(page=OuterRef("page")).order_by("picture__added_at")
    found: QuerySet[Any, Any] = rows.values_list(
        *("id", "at", "raised_at", "everyone", "page_id", "page__name", "page__kind", "page__from_table"),
        "page__text" if texts else Value(""),
        ArraySubquery(pictures.values("picture")),
        ArraySubquery(to.values(it=JSONObject(id="pk", name="name"))),
    )
    return found


def _read(member: Member, found: Iterable[Sequence[Any]]) -> list[Shown]:
    return [
        Shown(
            id=pk,
            at=at,
            raised_at=raised_at,
            everyone=everyone,
            characters=[Knower(**it) for it in to],
            page_id=page_id,
            url=reverse("page", args=[member.campaign_id, page_id]),
            name=name,
            kind=kind,
            from_table=from_table,
            text=public(text),
            pictures=pictures,
        )
        for pk, at, raised_at, everyone, page_id, name, kind, from_table, text, pictures, to in found
    ]


@compiled_values
def _last(member: Member) -> QuerySet[Any, Any]:
    return _with_pages(member, access.showings(member).order_by("-raised_at")[:1], texts=False)


def last(member: Member) -> Shown | None:
    return next(iter(_read(member, _last(member))), None)


def once_each(showings: list[Shown]) -> list[Shown]:
    """A page that was shown to one and then to all is there once."""
    first: dict[int, Shown] = {}
    for it in showings:
        first.setdefault(it.page_id, it)
    return list(first.values())


@compiled_values
def _standing(member: Member) -> QuerySet[Any, Any]:
    return _with_pages(member, access.standing(member)[:MOST_STANDING], texts=not member.is_gm)


def standing(member: Member) -> list[Shown]:
    found = _read(member, _standing(member))
    return found if member.is_gm else once_each(found)


@compiled_values
def _during(member: Member, span: Span) -> QuerySet[Any, Any]:
    return _with_pages(member, access.showings(member).filter(pk__in=span.rows().values("pk")), texts=False)


def tell(member: Member, span: Span) -> Iterator[Happening]:
    for it in _read(member, _during(member, span)):
        facts = {"name": isolate(it.name), "names": it.to}
        if it.everyone or member.is_gm:
            text = _("Shown: %(name)s") % facts
        else:
            text = _("Shown to %(names)s: %(name)s") % facts
        # Its characters may have been deleted since.
        secret = _("only to %(names)s") % facts if it.characters else _("not to everyone")
        yield Happening(
            it.at, it.glyph, text, it.name, it.url, secret if member.is_gm and not it.everyone else ""
        )
