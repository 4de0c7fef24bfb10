"""200 clients, in 40 groups, read and write with no pause. Each player and their GM step one counter."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from statistics import quantiles
from time import perf_counter

from benchmarks.processor import busy_seconds
from benchmarks.site import Client, Site
from benchmarks.timing import Figure

GROUPS, PLAYERS = 40, 4
# Sessions are made directly, since hashing 200 passwords would take longer than the run.
SEAT = f"""
import json
from django.test import Client
from campaign.accounts.models import User
from campaign.campaigns.models import Member
from campaign.campaigns.services import create_campaign
from campaign.characters.services import create_character

def seat(member, characters):
    client = Client()
    client.force_login(member.user)
    return client.cookies["sessionid"].value, [it.get_absolute_url() for it in characters]

seats = []
for group in range({GROUPS}):
    gm = create_campaign(User.objects.create_user(f"gm-{{group}}"), "A crowd")
    for place in range({PLAYERS}):
        user = User.objects.create_user(f"player-{{group}}-{{place}}")
        player = Member.objects.create(campaign=gm.campaign, user=user, role="player")
        gold = {{"name": "Gold", "value": 0, "maximum": None}}
        seats.append(seat(player, [create_character(gm, name="Kariol", player=player, counters=[gold])]))
    seats.append(seat(gm, gm.campaign.characters.all()))
print(json.dumps(seats))
"""


@dataclass
class Seat:
    client: Client
    sheets: list[str]
    steps: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def play(self, until: float, seed: int) -> None:
        chance = random.Random(seed)
        while (start := perf_counter()) < until:
            try:
                self._act(chance.choice(self.sheets), chance.randrange(5))
            except (RuntimeError, OSError, HTTPException) as error:
                self.errors.append(repr(error))
                self.client.connection.close()
            self.waits.append(perf_counter() - start)

    def _act(self, sheet: str, action: int) -> None:
        if action == 0:
            self.client.submit(f"{sheet}count/", {"counter": "Gold", "step": 1}, HX_Request="true")
            self.steps[sheet] += 1
        elif action == 1:
            self.client.request("GET", sheet)
        else:
            self.client.request("GET", f"{sheet}rating/" if action == 2 else sheet, HX_Request="true")


def run(site: Site, seconds: float = 60) -> Iterator[Figure]:
    seated = json.loads(site.python(SEAT))
    seats = [Seat(site.in_session(session), sheets) for session, sheets in seated]

    idle, start = busy_seconds(site), perf_counter()
    with ThreadPoolExecutor(len(seats)) as threads:
        list(threads.map(lambda place: seats[place].play(start + seconds, place), range(len(seats))))
    taken, busy = perf_counter() - start, busy_seconds(site)

    steps = sum((seat.steps for seat in seats), Counter[str]())
    lost = 0
    for session, sheets in seated[PLAYERS :: PLAYERS + 1]:
        gm = site.in_session(session)
        lost += sum(abs(gm.api(sheet[1:])["counters"][0]["value"] - steps[sheet]) for sheet in sheets)
    waits = [wait for seat in seats for wait in seat.waits]
    errors = [error for seat in seats for error in seat.errors]

    yield Figure(f"{len(seats)} clients for {seconds:g} seconds: requests", len(waits) / taken, "a second")
    yield Figure("Writes among them", steps.total(), "writes")
    yield Figure(f"Errors{f', such as {errors[0]}' if errors else ''}", len(errors), "requests", at_most=0)
    yield Figure("Writes lost, or made twice", lost, "writes", at_most=0)
    yield Figure("Wait for an answer, 99th percentile", quantiles(waits, n=100)[-1] * 1000)
    for name in busy:
        yield Figure(f"Processor time of {name}, a request", (busy[name] - idle[name]) / len(waits) * 1000)
