"""Gives the demo's campaign years of pages and evenings. Runs inside `melestra shell`."""

import json
import re
from datetime import timedelta
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from campaign.campaigns.models import Member
from campaign.evenings.models import Evening, Note
from campaign.home import guide
from campaign.journal.models import Page
from campaign.texts import index

PAGES_AN_EVENING, NOTES_AN_EVENING = 10, 3
# In a few pages, however many there are, and in all of them.
RARE, COMMON = "אמתלאי", "מערה"


def fill(evenings: int, usernames: tuple[str, str] = ("gm", "player1")) -> None:
    """Prints the campaign's address and its members' sessions."""
    random = Random(1)
    # Real Hebrew, so that words share their letters as much as they do in a journal.
    words = re.findall("[א-ת]+", (Path(guide.__file__).parent / "gm.he.md").read_text())

    def prose(lines: int) -> str:
        return "\n".join(" ".join(random.choices(words, k=20)) + "." for _ in range(lines))

    gm, player = (Member.objects.get(user__username=it) for it in usernames)
    count = evenings * PAGES_AN_EVENING
    pages = [
        Page(
            campaign=gm.campaign,
            name=f"{' '.join(random.choices(words, k=2))} {number}",
            text=f"{prose(5)} ב{COMMON}\n{prose(5)} {RARE * (number < 6)}",
            gm_notes=prose(3),
            everyone=bool(number % 2),
        )
        for number in range(count)
    ]
    for page in pages:
        page.text += f" [[{random.choice(pages).name}]]"
    starts = [timezone.now() - timedelta(weeks=evenings - it) for it in range(evenings)]
    played = [
        Evening(
            campaign=gm.campaign,
            number=number,
            recap=f"{prose(4)} ב{COMMON}",
            started_at=start,
            shared_at=start,
            ended_at=start + timedelta(hours=4),
            closes_at=start + timedelta(hours=8),
        )
        for number, start in enumerate(starts, 1)
    ]
    notes = [
        Note(campaign=gm.campaign, at=start + timedelta(hours=it), text=prose(1), shared=not it)
        for start in starts
        for it in range(NOTES_AN_EVENING)
    ]
    with transaction.atomic():
        index.add(Page.objects.bulk_create(pages, 500))
        index.add(Evening.objects.bulk_create(played))
        index.add(Note.objects.bulk_create(notes))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")

    sessions = {}
    for role, member in (("the GM", gm), ("a player", player)):
        client = Client()
        client.force_login(member.user)
        sessions[role] = client.cookies[settings.SESSION_COOKIE_NAME].value
    address = gm.campaign.get_absolute_url()
    print(json.dumps({"address": address, "sessions": sessions, "rare": RARE, "common": COMMON}))
