"""The next evening as an iCalendar file (RFC 5545)."""

from datetime import UTC, datetime, timedelta

from campaign.core.text import plain

LENGTH = timedelta(hours=4)
_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "\\;,"} | dict.fromkeys(map(chr, [*range(32), 127])))


def _time(at: datetime) -> str:
    return at.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ")


def _folded(line: str) -> str:
    """A line holds 75 bytes, and a character takes four at most."""
    width = 74 if line.isascii() else 18
    return "\r\n ".join(line[start : start + width] for start in range(0, len(line), width))


def calendar_file(at: datetime, set_at: datetime, name: str, place: str, link: str) -> str:
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Melestra//Evenings//EN",
        "BEGIN:VEVENT",
        # Each date is an event of its own, or next week's would replace this week's.
        f"UID:{_time(at)}-{link}",
        f"DTSTAMP:{_time(set_at)}",
        f"DTSTART:{_time(at)}",
        f"DTEND:{_time(at + LENGTH)}",
        f"SUMMARY:{plain(name).translate(_ESCAPES)}",
        *([f"LOCATION:{plain(place).translate(_ESCAPES)}"] if place else ()),
        f"URL:{link}",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{_folded(line)}\r\n" for line in lines)
