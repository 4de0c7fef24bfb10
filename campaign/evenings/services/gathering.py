"""Play opens an evening, and draws it out until there is a long pause."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, Value
from django.utils import timezone

from campaign.campaigns.happenings import PAUSE, Chronicle, anyone
from campaign.campaigns.models import GM, PLAYER, Member
from campaign.evenings import story
from campaign.evenings.models import Evening, Note

MOST_EVENINGS = 5000
TIMES = ["ended_at", "closes_at", "shared_at"]


def gather(member: Member) -> None:
    """Takes in all play since the last evening's. With none, something was revealed or taken back."""
    rows = Evening.objects.filter(campaign_id=member.campaign_id)
    latest = rows.defer("recap").first()
    current = None if not latest or latest.dropped else latest
    new: list[Evening] = []
    room, played, begun = None, False, set()
    for at, public, alone in _play(member.campaign_id, latest.ended_at if latest else None):
        if not current or at >= current.closes_at:
            room = MOST_EVENINGS - rows.count() if room is None else room
            if len(new) < room or not current:
                new.append(current := Evening(campaign_id=member.campaign_id, started_at=at))
        current.ended_at, current.closes_at = at, at + PAUSE
        current.shared_at = current.shared_at or (at if public else None)
        played |= current is latest
        if not alone:
            begun.add(current.started_at)
    new = [it for it in new if it.started_at in begun]
    if latest and played:
        latest.save(update_fields=TIMES)
    touched = [*([latest] if latest and played else ()), *Evening.objects.bulk_create(new, 500)]
    if latest and not touched and not latest.dropped:
        _look_again(member, latest)
    elif unnumbered := [it for it in touched if not it.number]:
        _find_knowers(member, [it for it in unnumbered if not it.shared_at])
        renumber(member)


def _play(campaign_id: int, since: datetime | None) -> Iterator[tuple[datetime, bool, bool]]:
    """Each time of play in order, whether it tells every player of an evening, and whether it is `alone`."""
    now = timezone.now()
    times = {"lte": now} | ({"gt": since} if since else {})
    notes = Note.objects.filter(
        campaign_id=campaign_id, about="", **{f"at__{k}": v for k, v in times.items()}
    )
    others = []
    for section, it in story.chronicles():
        rows = story.rows_of(section, campaign_id, **times).filter(it.opens).order_by()
        others.append(_not_alone(it, rows).values_list(it.time, Value(it.public), Value(False)))
        if it.alone:
            # Older ones made no evening, and would be read again at every roll.
            lately = rows.filter(it.alone, **{f"{it.time}__gt": now - PAUSE})
            others.append(lately.values_list(it.time, Value(False), Value(True)))
    yield from notes.order_by().values_list("at", Value(False), Value(False)).union(*others).order_by("at")


def _not_alone(chronicle: Chronicle, rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.exclude(chronicle.alone) if chronicle.alone else rows


def _look_again(member: Member, row: Evening) -> None:
    """An evening goes when all of its play is undone, unless something was written about it."""
    gm = Member(pk=0, campaign=member.campaign, role=GM)
    if not (_first_public(row) or row.name or row.recap or story.tell(gm, [row], 0)[0].events):
        row.delete()
    else:
        settle(member, [row])


def _first_public(row: Evening) -> datetime | None:
    firsts = (
        _not_alone(it, story.rows_of(section, row.campaign_id, gte=row.started_at, lt=row.closes_at))
        .order_by(it.time)
        .values_list(it.time, flat=True)
        .first()
        for section, it in story.chronicles()
        if it.public
    )
    return min(filter(None, firsts), default=None)


def settle(member: Member, rows: Sequence[Evening]) -> None:
    """Works out anew who knows of these evenings."""
    before = [it.shared_at for it in rows]
    for row in rows:
        row.shared_at = _first_public(row)
    _find_knowers(member, [it for it in rows if not it.shared_at])
    for row, was in zip(rows, before, strict=True):
        # This may have been set off by a secret, which must not move the date that players read.
        if row.shared_at and was and row.started_at <= was < row.closes_at:
            row.shared_at = was
    Evening.objects.bulk_update(rows, ["shared_at"])
    numbers = renumber(member)
    for row in rows:
        row.number = numbers[row.pk]


def _find_knowers(member: Member, rows: Sequence[Evening]) -> None:
    """For evenings with no roll in them."""
    for row, told in zip(rows, story.tell(anyone(member), rows, 0), strict=True):
        row.shared_at = told.at or (row.started_at if told.recap.strip() else None)
    Evening.objects.bulk_update([it for it in rows if it.shared_at], ["shared_at"], 500)
    if not (secret := [it for it in rows if not it.shared_at]):
        return
    played: dict[Member, list[int]] = defaultdict(list)
    for character in member.campaign.characters.filter(player__role=PLAYER).select_related("player__user"):
        assert character.player
        character.player.campaign = member.campaign
        played[character.player].append(character.pk)
    links = Evening.knowers.through
    links.objects.filter(evening__in=secret).delete()
    links.objects.bulk_create(
        links(evening_id=told.id, character_id=pk)
        for player, ids in played.items()
        for told in story.tell(player, secret, 0)
        for pk in (ids if told.events else ())
    )


def renumber(member: Member) -> dict[int, int | None]:
    rows = Evening.objects.filter(campaign_id=member.campaign_id).only("number", "shared_at").reverse()
    count, moved = 0, []
    for row in rows:
        count += bool(row.shared_at)
        if row.number != (number := count if row.shared_at else None):
            row.number = number
            moved.append(row)
    Evening.objects.bulk_update(moved, ["number"], 500)
    return {it.pk: it.number for it in rows}
