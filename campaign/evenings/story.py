"""An evening as one member may know it. Templates and the API get nothing else."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from campaign.campaigns.content import Section, sections
from campaign.campaigns.happenings import Chronicle, Happening, Span
from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled
from campaign.core.markdown import public
from campaign.evenings.models import Evening, Note

MOST_ROLLS = 1000
NOTES = "notes"


@dataclass(frozen=True)
class Event:
    kind: str
    at: datetime
    icon: str
    # Markdown where it is the GM's own, and then `written` is set.
    text: str
    name: str = ""
    url: str = ""
    written: bool = False
    # The rest is empty for a player.
    secret: str = ""
    gm_notes: str = ""
    note: int | None = None
    shared: bool = False
    struck: bool = False

    @property
    def key(self) -> str:
        return f"{self.kind}@{self.at.isoformat()}"

    @property
    def parts(self) -> tuple[str, str, str]:
        """Its text before the name, the name, and the rest."""
        return self.text.partition(self.name) if self.name else (self.text, "", "")


@dataclass
class Story:
    id: int
    url: str
    title: str
    number: int | None
    name: str
    recap: str
    at: datetime | None
    events: list[Event] = field(default_factory=list)
    other_rolls: int = 0

    @property
    def standing(self) -> list[Event]:
        return [it for it in self.events if not it.struck]


def chronicles() -> Iterator[tuple[Section, Chronicle]]:
    return ((it, it.chronicle) for it in sections().values() if it.chronicle)


def span_of(section: Section, campaign_id: int, **times: datetime) -> Span:
    """`times` are lookups, such as `gte`."""
    assert section.chronicle
    during = {f"{section.chronicle.time}__{lookup}": at for lookup, at in times.items()}
    return Span(section.model, ((section.owner, campaign_id), *during.items()))


def rows_of(section: Section, campaign_id: int, **times: datetime) -> QuerySet[Any]:
    return span_of(section, campaign_id, **times).rows()


@compiled()
def _notes(campaign_id: int, gte: datetime, lt: datetime) -> QuerySet[Note]:
    return Note.objects.filter(campaign_id=campaign_id, at__gte=gte, at__lt=lt)


def heading(member: Member, row: Evening) -> Story:
    at = row.started_at if member.is_gm else row.shared_at
    recap = row.recap if member.is_gm else public(row.recap)
    return Story(row.pk, row.get_absolute_url(), str(row), row.number, row.name, recap, at)


def tell(member: Member, rows: Sequence[Evening], most_rolls: int = MOST_ROLLS) -> list[Story]:
    """In a number of queries that grows with neither the evenings nor what happened in them."""
    stories = {row.pk: heading(member, row) for row in rows}
    in_order = sorted(rows, key=attrgetter("started_at"))
    events = _events(member, in_order, most_rolls * len(rows)) if rows else ()
    for event in sorted(events, key=attrgetter("at")):
        row = in_order[bisect_right(in_order, event.at, key=attrgetter("started_at")) - 1]
        if row.started_at <= event.at < row.closes_at:
            story = stories[row.pk]
            story.at = story.at or event.at
            if event.text:
                story.events.append(event)
            else:
                story.other_rolls += 1
    return list(stories.values())


def _events(member: Member, rows: Sequence[Evening], most_rolls: int) -> Iterator[Event]:
    times = {"gte": rows[0].started_at, "lt": rows[-1].closes_at}
    notes = _notes(member.campaign_id, **times)
    unused = {(it.about or it.pk, it.at): it for it in notes if member.is_gm or it.struck or it.players_text}
    corrections = dict(unused)
    for section, chronicle in chronicles():
        found = span_of(section, member.campaign_id, **times)
        if chronicle.public:
            if not most_rolls:
                continue
            found = Span(found.model, found.filters, (chronicle.time, most_rolls))
        for happening in chronicle.tell(member, found):
            key = (section.name, happening.at)
            note = corrections.get(key)
            if not note:
                yield Event(section.name, **happening._asdict())
            elif unused.pop(key, None) and (member.is_gm or not note.struck):
                yield _corrected(member, note, happening)
    # What the GM wrote stays, though the line that it corrected was undone, or is not this reader's.
    for note in unused.values():
        if note.text and (member.is_gm or not note.struck):
            yield _corrected(member, note, None)


def _corrected(member: Member, note: Note, happening: Happening | None) -> Event:
    """A player's line is the same whether or not they knew what it corrects."""
    if not member.is_gm:
        return Event(NOTES, note.at, "pencil-line", note.players_text, written=True)
    line = (happening or Happening(note.at, "pencil-line", ""))._asdict()
    if note.text:
        line |= {"text": note.text, "name": "", "url": "", "written": True}
    return Event(note.about or NOTES, **line, note=note.pk, shared=note.shared, struck=note.struck)
