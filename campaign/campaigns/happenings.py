"""How an app tells the evenings what happened. They keep no copy, so what is undone leaves them."""

from collections.abc import Callable, Hashable, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Model, Q, QuerySet

from campaign.campaigns.models import PLAYER, Member

# This long with no play ends an evening. Midnight does not.
PAUSE = timedelta(hours=6)


class Happening(NamedTuple):
    """One line of an evening, as one reader may know it."""

    # Its row's time, the same for every reader: the GM's corrections find the line by it.
    at: datetime
    icon: str
    # A whole sentence of plain text. With none, it is a roll that an evening only counts.
    text: str
    # The part of `text` that stands out, and where it leads.
    name: str = ""
    url: str = ""
    # What only a GM reads beside it, and in Markdown beneath it.
    secret: str = ""
    gm_notes: str = ""


class Span(NamedTuple):
    """Names some rows by plain values, so that a query of them can be compiled once."""

    model: type[Model]
    filters: tuple[tuple[str, Hashable], ...] = ()
    # The column of the time, and how many of the latest rows to keep.
    latest: tuple[str, int] | None = None

    def rows(self) -> QuerySet[Any]:
        found = self.model._base_manager.filter(**dict(self.filters))
        if not self.latest:
            return found
        time, most = self.latest
        return self.model._base_manager.filter(pk__in=found.order_by(f"-{time}", "-pk").values("pk")[:most])


class Chronicle(NamedTuple):
    """`tell` gets a campaign's rows from some evenings, and leaves out all that the member may not know.

    The member may be `anyone`. A write that makes a row which `opens` calls `history.playing`.
    """

    tell: Callable[[Member, Span], Iterable[Happening]]
    # The column of the time, which needs an index together with the campaign.
    time: str = "created_at"
    # The rows that are play, and so open an evening. The others are told only while one is going on.
    opens: Q = Q()
    # Every player knows of each row. So a page may read only the latest, and that gives nothing away.
    public: bool = False
    # Of the public rows, those that draw an evening out, but neither make one nor tell players of it.
    alone: Q | None = None


def anyone(member: Member) -> Member:
    """A player with no character, who knows only what every player does."""
    return Member(pk=0, campaign=member.campaign, role=PLAYER)
