"""A row that a member may put pictures on. A page names it as `scenes:12`."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.campaigns.content import Pictured, sections
from campaign.campaigns.models import Member
from campaign.core.parsers import IDS, read_number
from campaign.pictures.models import Picture


@dataclass(frozen=True)
class Place:
    member: Member
    pictured: Pictured
    row: Any

    @property
    def holds_many(self) -> bool:
        return hasattr(self.row, "pictures")

    def held(self) -> list[Picture]:
        return list(self.row.pictures.all() if self.holds_many else filter(None, [self.row.picture]))

    def hold(self, pictures: list[Picture]) -> None:
        """Where there is room for one, the last takes the place of the others."""
        last = pictures[-1] if pictures else None
        assert self.pictured.change
        self.pictured.change(
            self.member, self.row, {"pictures": pictures} if self.holds_many else {"picture": last}
        )


def place_or_404(member: Member, named: str) -> Place:
    name, _colon, row_id = named.partition(":")
    pictured = next((it.pictures for it in sections().values() if it.name == name), None)
    if not (pictured and pictured.editable):
        raise Http404
    return Place(member, pictured, get_object_or_404(pictured.editable(member), pk=read_number(row_id, IDS)))
