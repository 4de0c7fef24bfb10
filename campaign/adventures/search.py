"""Search over a campaign. Rows come through the access modules, so it shows what the searcher may see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.adventures import access
from campaign.campaigns.models import Member
from campaign.catalogues.entries import Entry
from campaign.characters.access import characters
from campaign.characters.sheets import sheets
from campaign.core.search import matches, matching, search_words
from campaign.creatures.access import creatures
from campaign.encounters.access import encounters
from campaign.game import words
from campaign.items.access import items

EACH_KIND = 10
KINDS = {
    "character": _("Character"),
    "adventure": _("Adventure"),
    "scene": _("Scene"),
    "encounter": _("Encounter"),
    "creature": _("Creature"),
    "item": _("Magic item"),
}


@dataclass(frozen=True)
class Found:
    """For a player, an item's `id` is that of its place in their inventory."""

    kind: str
    id: int
    name: str
    url: str
    detail: str = ""

    @property
    def label(self) -> str:
        return str(KINDS[self.kind])


def find(member: Member, typed: str) -> list[Found]:
    if not search_words(typed):
        return []
    return [found for kind in _each_kind(member, typed) for found in islice(kind, EACH_KIND)]


def _each_kind(member: Member, typed: str) -> Iterator[Iterable[Found]]:
    for kind, rows in (
        ("character", characters(member)),
        ("adventure", access.adventures(member)),
        ("encounter", encounters(member).prefetch_related(None)),
    ):
        yield [
            Found(kind, row.pk, str(row), row.get_absolute_url()) for row in rows if matches(str(row), typed)
        ]
    yield (
        Found("scene", row.pk, row.name, row.get_absolute_url(), row.adventure.name)
        for row in matching(access.scenes(member), typed)[:EACH_KIND]
    )
    yield (
        Found("creature", row.pk, row.shown_name, _url(member, row, "creatures"), words.TIERS.label(row.tier))
        for row in matching(creatures(member), typed)[:EACH_KIND]
    )
    yield (
        Found("item", row.pk, row.shown_name, _url(member, row, "items"), "; ".join(map(str, row.effects)))
        for row in matching(items(member), typed)[:EACH_KIND]
    )
    if not member.is_gm:
        yield (
            Found("item", item.id, item.name, sheet.get_absolute_url(), sheet.name)
            for sheet in sheets(member)
            for item in sheet.inventory
            if matches(f"{item.name} {item.appearance}", typed)
        )


def _url(member: Member, entry: Entry, catalogue: str) -> str:
    listed = f"{reverse(catalogue, args=[member.campaign_id])}?{urlencode({'q': entry.shown_name})}"
    return listed if entry.site else entry.get_absolute_url()
