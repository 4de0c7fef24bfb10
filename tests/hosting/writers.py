"""A group that keeps writing to a real server, and remembers which writes it was told are saved."""

import http.client
import json
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from uuid import uuid4

from tests.hosting.sites import wait_until
from tests.live.listener import Listener

FOES = [{"tier": tier, "count": 2} for tier in ("rabble", "routine", "challenging")]
FOUND = """
from campaign.accounts.models import User
from campaign.accounts.services import make_token
from campaign.campaigns.services import create_campaign
from campaign.journal.services import create_page
from tests.pictures.files import new_picture
gm = create_campaign(User.objects.create_user("writer"), "מערת הטחב")
create_page(gm, name="מפה", pictures=[new_picture(gm)])
print(gm.campaign_id, make_token(gm.user, "test")[1])
"""


@dataclass(frozen=True)
class Group:
    campaign_id: str
    token: str

    @classmethod
    def found_on(cls, site):
        return cls(*site.python(FOUND).split())

    @property
    def headers(self):
        as_a_proxy = {"X-Forwarded-Proto": "https"}
        return {"Authorization": f"Token {self.token}", "Content-Type": "application/json", **as_a_proxy}

    def path(self, rest=""):
        return f"/api/v1/campaigns/{self.campaign_id}/{rest}"

    def stream(self, server):
        return closing(Listener(server, self.path("events/"), self.headers, server.connect()))

    def plan(self, server, name, **fields):
        """One write of several rows: an encounter, then its foes. Gives the status and the answer."""
        body = json.dumps({"name": name, "foes": {"members": FOES}, **fields})
        with closing(server.connect()) as connection:
            connection.request("POST", self.path("encounters/"), body, self.headers)
            response = connection.getresponse()
            return response.status, response.read().decode()


def whole_encounters(site, group):
    """Their names. One that is half saved fails the test."""
    with site.connect() as connection:
        rows = connection.execute(
            "SELECT name, (SELECT count(*) FROM encounters_foe WHERE encounter_id = it.id) "
            "FROM encounters_encounter it WHERE campaign_id = %s",
            [group.campaign_id],
        ).fetchall()
    assert [row for row in rows if row[1] != len(FOES)] == []
    assert len(set(rows)) == len(rows), "a write was made twice"
    return {name for name, _foes in rows}


class Writers:
    """They write from `with` to its end. `refusals` has the status of every other answer.

    While `paused` is held, no new write begins.
    """

    def __init__(self, group, server, count=3):
        self.group, self.server = group, server
        self.saved, self.refusals = [], []
        self.paused = threading.Lock()
        self._done = threading.Event()
        self._threads = [threading.Thread(target=self._write) for _ in range(count)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self._done.set()
        for thread in self._threads:
            thread.join()

    def _write(self):
        while not self._done.wait(0.02):
            with self.paused:
                name = uuid4().hex
            try:
                status, _answer = self.group.plan(self.server, name)
            except (OSError, http.client.HTTPException):
                time.sleep(0.1)
                continue
            if status == 201:
                self.saved.append(name)
            else:
                self.refusals.append(status)

    def save_more(self, count=10):
        enough = len(self.saved) + count
        wait_until(lambda: len(self.saved) >= enough)


@contextmanager
def caught_mid_write(site):
    """Inside, a write has saved its encounter and not yet its foes."""
    with closing(site.connect()) as connection:
        connection.execute("BEGIN; LOCK encounters_foe IN SHARE MODE")
        waiting = "SELECT 1 FROM pg_locks WHERE relation = 'encounters_foe'::regclass AND NOT granted"
        wait_until(lambda: connection.execute(waiting).fetchone())
        yield
