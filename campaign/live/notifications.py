"""The sending end: Postgres NOTIFY, which is delivered on commit and to every server process."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

from campaign.live.topics import Topic

CHANNEL = "melestra"
# A notice is a campaign's id, then words: these, or members' ids. END before a word closes those streams.
# ABOUT and a topic after a word say that nothing else has changed for those.
EVERYONE, GMS, END, ABOUT = "everyone", "gms", "-", ":"
_WROTE = "wrote"
# Postgres takes 8,000 bytes, and an id has at most 19 digits.
_MOST_WORDS = 250

_waiting: ContextVar[dict[int, set[str]] | None] = ContextVar("notices", default=None)


def notify(campaign_id: int, member_ids: Iterable[int], about: Topic | None = None) -> None:
    """Even the arrival of an event is news: name only those who can see a difference."""
    _queue(campaign_id, (_word(it, about) for it in member_ids))


def notify_everyone(campaign_id: int, about: Topic | None = None) -> None:
    _queue(campaign_id, [_word(EVERYONE, about)])


def notify_gms(campaign_id: int, about: Topic | None = None) -> None:
    _queue(campaign_id, [_word(GMS, about)])


def notify_of_write(campaign_id: int) -> None:
    """The GMs hear of every request that writes. Its service may have told them what it was about."""
    _queue(campaign_id, [_WROTE])


def end_streams(campaign_id: int, member_id: int | None = None) -> None:
    """One member's, or with none named everyone's. Whoever reconnects is authorised afresh."""
    _queue(campaign_id, [f"{END}{member_id or EVERYONE}"])


@contextmanager
def batched() -> Iterator[None]:
    """Sends one notice for all the calls inside, so that counting events reveals nothing."""
    if _waiting.get() is not None:
        yield
        return
    notices: dict[int, set[str]] = {}
    token = _waiting.set(notices)
    try:
        yield
    finally:
        _waiting.reset(token)
    if not connection.needs_rollback:
        for campaign_id, words in notices.items():
            _send(campaign_id, words)


def _word(who: int | str, about: Topic | None) -> str:
    return f"{who}{ABOUT}{about}" if about else str(who)


def _queue(campaign_id: int, words: Iterable[str]) -> None:
    if (notices := _waiting.get()) is None:
        _send(campaign_id, set(words))
    else:
        notices.setdefault(campaign_id, set()).update(words)


def _send(campaign_id: int, words: set[str]) -> None:
    if _WROTE in words:
        words = words - {_WROTE} | (set() if any(it.startswith(GMS) for it in words) else {GMS})
    kept = sorted(word for word in words if EVERYONE not in words or not word.isdigit())
    for start in range(0, len(kept), _MOST_WORDS):
        notice = " ".join([str(campaign_id), *kept[start : start + _MOST_WORDS]])
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, notice])
