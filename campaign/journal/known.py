"""A page as one member may know it. Templates and the API get nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Prefetch, prefetch_related_objects

from campaign.campaigns.models import PLAYER, Member
from campaign.characters.models import Character
from campaign.core.markdown import public
from campaign.core.pages import PAGE_SIZE
from campaign.journal import access
from campaign.journal.models import GLYPHS, KINDS, Page


@dataclass(frozen=True)
class Knower:
    id: int
    name: str


@dataclass(frozen=True)
class Listed:
    id: int
    url: str
    name: str
    kind: str
    subtitle: str
    everyone: bool
    # For a player, only their own.
    characters: list[Knower]
    by_player: bool
    author: str | None
    editable: bool
    pictures: list[int]

    @property
    def glyph(self) -> str:
        return GLYPHS[self.kind]

    @property
    def kind_label(self) -> str:
        return str(KINDS.labels[self.kind])

    @property
    def character_ids(self) -> list[int]:
        return [it.id for it in self.characters]


@dataclass(frozen=True)
class Known(Listed):
    text: str
    gm_notes: str | None


def knowers(member: Member) -> Prefetch:
    """For a page's or a showing's characters."""
    rows = Character.objects.only("name")
    return Prefetch("characters", rows if member.is_gm else rows.filter(player=member), to_attr="knowers")


def listed(member: Member, pages: Iterable[Page]) -> list[Listed]:
    """It reads no long text, so a query may defer them."""
    rows = list(pages)
    prefetch_related_objects(rows, knowers(member), "author", "pictures")
    return [
        Listed(
            row.pk,
            row.get_absolute_url(),
            row.name,
            row.kind,
            row.subtitle,
            row.everyone,
            [Knower(it.pk, it.name) for it in vars(row)["knowers"]],
            row.by_player,
            row.author.username if row.author else None,
            access.may_change(member, row),
            [it.pk for it in row.pictures.all()],
        )
        for row in rows
    ]


def known(member: Member, pages: Iterable[Page]) -> list[Known]:
    rows = list(pages)
    return [
        Known(
            **vars(head),
            text=row.text if head.editable else public(row.text),
            gm_notes=row.gm_notes if member.is_gm else None,
        )
        for row, head in zip(rows, listed(member, rows), strict=True)
    ]


def party(member: Member) -> list[Knower]:
    """Those whom a GM can tell things."""
    rows = Character.objects.filter(campaign_id=member.campaign_id, retired=False, player__role=PLAYER)
    return [Knower(*it) for it in rows.values_list("pk", "name")[:PAGE_SIZE]] if member.is_gm else []
