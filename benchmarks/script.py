"""An evening's play through the API, in terms that the first release understands too."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks.site import Client, Site

PLAYERS, ROUNDS, GOBLINS = 6, 3, 4
SAVE = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics", "tags": ["acid"]}
LOOK = {"kind": "attribute_check", "attributes": ["wisdom"]}
# Sessions are made directly, since hashing passwords is slow.
_SIGN_UP = f"""
import json
from django.test import Client
from campaign.accounts.models import User
from campaign.accounts.services import make_token

people = []
for place in range({PLAYERS + 1}):
    user, client = User.objects.create_user(f"guest{{place}}"), Client()
    client.force_login(user)
    people.append((user.username, client.cookies["sessionid"].value, make_token(user, "benchmark")[1]))
print(json.dumps(people))
"""


@dataclass
class Person:
    name: str
    session: str
    client: Client
    character: int = 0


@dataclass(frozen=True)
class Step:
    """One that `is_new` has no counterpart in the first release."""

    take: Callable[[], object]
    is_new: bool = False


class Script:
    def __init__(self, site: Site) -> None:
        self.gm, *self.players = (
            Person(name, session, Client(site.port, {"Authorization": f"Token {token}"}))
            for name, session, token in json.loads(site.python(_SIGN_UP))
        )
        self.root = f"campaigns/{self.gm.client.api('campaigns/', {'name': 'מערת הטחב'})['id']}/"
        self.last: dict[str, int] = {}
        code = self.send(self.gm, "invites/", {"role": "player"})["code"]
        items = self.send(self.gm, "items/")["results"][:3]
        for player in self.players:
            player.client.api(f"invites/{code}/accept/", {})
            counters = [{"name": "חיים", "value": 30, "maximum": 30}]
            sheet = {"name": player.name, "player": player.name, "skills": {"athletics": 2}}
            player.character = self.send(self.gm, "characters/", sheet | {"counters": counters})["id"]
            for item in items:
                self.send(self.gm, f"characters/{player.character}/inventory/", {"item": item["id"]})

    def send(self, who: Person, path: str, body: object = None, method: str | None = None) -> Any:
        """`{fights}` in a path is the id of the last one that was made."""
        # The server closes a connection that has been idle.
        who.client.connection.close()
        answer = who.client.api(self.root + path.format_map(self.last), body, method)
        if body is not None and "id" in answer:
            self.last[path.removesuffix("/")] = answer["id"]
        return answer

    def _step(self, who: Person, path: str, body: object, method: str | None = None) -> Step:
        return Step(partial(self.send, who, path, body, method))

    def _call(self, check: object, players: list[Person]) -> Iterator[Step]:
        asked = {"check": check, "dice": "3d12", "characters": [it.character for it in players]}
        yield self._step(self.gm, "roll-calls/", asked)
        for player in players:
            yield self._step(player, "roll-calls/{roll-calls}/rolls/", {"character": player.character})

    def scene(self) -> Iterator[Step]:
        """Some talk, a look around, and a fight of ten."""
        gm, players = self.gm, self.players
        yield self._step(gm, "table/", {"shown_text": "הטחב שעל הקיר מתרומם, ומשהו נושם תחתיו."}, "PATCH")
        yield from self._call(LOOK, players)
        for player in players[:2]:
            yield self._step(player, f"characters/{player.character}/rolls/", {"check": LOOK, "dice": "2d12"})
        goblins = {"name": "גובלין", "tier": "routine", "count": GOBLINS, "revealed": True}
        yield self._step(gm, "fights/", {"foes": [goblins]})
        for passed in range(ROUNDS):
            hit = players[passed % 2 :: 2]
            yield from self._call(SAVE, hit)
            for player in hit:
                blow = {"counter": "חיים", "step": -2}
                yield self._step(player, f"characters/{player.character}/count/", blow)
            burn = {"name": "כווייה", "rounds": 2, "effects": [{"value": -2}]}
            yield self._step(gm, f"characters/{hit[0].character}/conditions/", burn)
            for _turn in range(PLAYERS + GOBLINS - passed - 1):
                yield Step(partial(self.send, gm, "fights/{fights}/next-turn/", {}), is_new=True)
            yield self._step(gm, "fights/{fights}/", {"foes": [goblins | {"down": passed + 1}]}, "PATCH")
            yield self._step(gm, "fights/{fights}/", {"round": passed + 2}, "PATCH")
        yield self._step(gm, "fights/{fights}/end/", {"outcome": "won"})
        yield self._step(gm, "table/", {"shown_text": ""}, "PATCH")
