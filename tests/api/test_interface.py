"""The routes whose shape is promised, called over HTTP as a program that knows only the promise would."""

import http.client
import json
from urllib.parse import quote

import pytest

from campaign.accounts.services import make_token
from tests.conftest import new_user

CHECK = {
    "kind": "save",
    "attributes": ["dexterity"],
    "skill": "athletics",
    "tags": ["acid"],
    "situational": 0,
}
ACID = {"value": 2, "rolls": ["save"], "attributes": [], "skills": [], "tags": ["acid"]}
CONDITIONS = {"free_ranged_rounds": 0, "penalty": 0, "terrain_percent": 0, "adjustment": 0}
PARTY = {"members": [{"count": 2}, {"count": 2, "exhaustion": "light", "ranged": True}], **CONDITIONS}
PLAN = {"foes": {"members": [{"tier": "challenging", "count": 3}]}, "purpose": "fight", "role": "ordinary"}
PLAN |= {"hint": "", "way_out": ""}
RATING = {
    "rating": 25,
    "chance": "721/864",
    "warnings": [],
    "lines": [
        {"source": "dexterity", "value": 17, "applied": True},
        {"source": "athletics", "value": 6, "applied": True},
        {"source": "Acid ring", "value": 2, "applied": True},
    ],
}


class Program:
    def __init__(self, site, username=None):
        self.port = site.port
        self.headers = (
            {"Authorization": f"Token {make_token(new_user(username), 'Bot')[1]}"} if username else {}
        )

    def open(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        headers |= self.headers | ({} if body is None else {"Content-Type": "application/json"})
        connection.request(method, f"/api/v1/{path}", None if body is None else json.dumps(body), headers)
        return connection

    def __call__(self, method, path, body=None, *, status=None):
        connection = self.open(method, path, body)
        response = connection.getresponse()
        content = response.read()
        connection.close()
        assert response.status == status if status else response.status < 300, (path, content)
        return json.loads(content or "null")


def promised(answer, promise):
    """The part of an answer that the promise names. Keys may be added."""
    if isinstance(promise, dict):
        return {key: promised(answer[key], it) for key, it in promise.items()}
    if isinstance(promise, list):
        return [promised(*pair) for pair in zip(answer, promise, strict=True)]
    return answer


def holds(answer, promise):
    assert promised(answer, promise) == promise


@pytest.fixture
def site(make_real_site):
    return make_real_site(workers=1)


def test_the_calculators(site):
    call = Program(site)
    odds = {"dice": "3d12", "difficulty": "medium_hard", "chance": "319/432", "percent": 73.84}
    holds(call("GET", f"rules/odds/?dice={quote('3ק12')}&rating=23"), odds)

    character = {"attributes": {"dexterity": 17}, "skills": {"athletics": 3}, "luck_modifier": 0}
    character |= {"exhaustion": "none", "modifiers": [{"source": "Acid ring", **ACID}]}
    roll = {"character": character, "check": CHECK, "house_rules": {}}
    rated = call("POST", "rules/rating/", roll | {"dice": "3d12", "total": 21})
    holds(rated, RATING | {"success": True, "lines": [{"decisive": it} for it in (False, True, False)]})
    holds(call("POST", "rules/rating/", roll), RATING | {"chance": None, "success": None})
    assert "check" in call("POST", "rules/rating/", roll | {"character": {}}, status=400)

    holds(
        call("POST", "rules/encounter/", PLAN | {"party": PARTY, "house_rules": {}}),
        {
            "planned": {
                "party_power": 40,
                "foe_power": 30,
                "ratio": "3/4",
                "percent": 75.0,
                "band": "normal",
            },
            "now": {"party_power": 38, "foe_power": 30, "ratio": "15/19", "percent": 78.9, "band": "hard"},
            "warnings": [{"code": "harder_than_planned"}, {"code": "hard_outside_milestone"}],
        },
    )
    holds(call("POST", "rules/encounter/", {}), {"now": {"ratio": None, "percent": None, "band": None}})

    pinned = [{"tier": "challenging", "count": 1}]
    brief = {"party": PARTY, "band": "hard", "tiers": ["routine"], "pinned": pinned, "max_foes": 20}
    mixes = call("POST", "rules/generate/", brief | {"foes": CONDITIONS, "seed": 1, "house_rules": {}})
    assert mixes["reason"] is None
    holds(mixes["suggestions"][0], {"members": [*pinned, {"tier": "routine", "count": 5}]})
    none = call("POST", "rules/generate/", brief | {"max_foes": 2})
    assert (none["suggestions"], bool(none["reason"])) == ([], True)
    assert "/api/v1/rules/odds/" in call("GET", "schema/")["paths"]


def test_a_campaign_from_its_making_to_a_roll(site):
    gm, player, stranger = (Program(site, name) for name in ("gm", "dana", "stranger"))

    def make(path, body, change=None):
        row = gm("POST", path, body)
        assert row["id"] in [it["id"] for it in gm("GET", path)["results"]]
        assert gm("GET", path)["next"] is None
        if change:
            holds(gm("PATCH", f"{path}{row['id']}/", change), change)
        return gm("GET", f"{path}{row['id']}/"), f"{path}{row['id']}/"

    holds(gm("GET", "me/"), {"username": "gm"})
    _, campaign = make("campaigns/", {"name": "Cave"}, {"name": "מערה"})
    invite, invite_path = make(f"{campaign}invites/", {"role": "player"})
    player("POST", f"invites/{invite['code']}/accept/")
    stranger("GET", campaign, status=404)

    sheet = {"name": "Kariol", "player": "dana", "attributes": {"dexterity": 17}, "skills": {"athletics": 3}}
    sheet |= {"exhaustion": "none", "present": True, "gm_notes": "A spy"}
    kariol, own = make(f"{campaign}characters/", sheet, {"gm_notes": "A spy"})
    holds(kariol, sheet | {"attributes": {"dexterity": 17, "wisdom": 10}})
    make(f"{campaign}characters/", {"name": "Noa", "player": None})
    effects = [ACID, {"value": -1, "hidden": True}]
    ring = {"name": "Acid ring", "appearance": "A ring", "armour": 0, "effects": effects}
    ring, ring_path = make(f"{campaign}items/", ring, {"armour": 1})
    held, held_path = make(f"{own}inventory/", {"item": ring["id"]}, {"equipped": True})
    holds(held, {"item": ring["id"], "equipped": True, "identified": True})
    curse = {"name": "Hex", "hidden": True, "effects": [{"value": -2}]}
    _, curse_path = make(f"{own}conditions/", curse, {"name": "Jinx"})
    holds(player("POST", f"{own}rating/", {"check": CHECK, "dice": "3d12"}), RATING)
    holds(gm("POST", f"{own}rating/", {"check": CHECK, "dice": "3d12"}), {"rating": 22})

    plan, plan_path = make(
        f"{campaign}encounters/", PLAN | {"name": "Lair", "gm_notes": ""}, {"hint": "Bones"}
    )
    holds(plan, {"planned": {"party_power": 20, "band": "too_deadly"}, "now": {"foe_power": 30}})
    player("GET", plan_path, status=404)

    stream = player.open("GET", f"{campaign}events/", Accept="text/event-stream")
    events = stream.getresponse()
    assert events.headers.get_content_type() == "text/event-stream"
    assert events.readline() == b": open\n"
    asked = {"check": CHECK, "dice": "3d12", "characters": [kariol["id"]]}
    (_, seen), (_, blind) = (make(f"{campaign}roll-calls/", asked | {"blind": it}) for it in (False, True))
    assert b"event: changed\n" in iter(events.readline, b"")
    stream.close()
    first, again = (
        player("POST", f"{seen}rolls/", {"character": kariol["id"], "total": it}) for it in (9, 30)
    )
    assert first == again
    hidden = player("POST", f"{blind}rolls/", {"character": kariol["id"]})
    withheld = dict.fromkeys(("total", "rating", "chance", "success"))
    known = {"id": first["id"], "total": 9, "rating": 25, "chance": "721/864", "success": True}
    holds(player("GET", f"{campaign}rolls/"), {"results": [withheld | {"id": hidden["id"]}, known]})

    for path in (plan_path, curse_path, held_path, ring_path, invite_path, own, campaign):
        gm("DELETE", path)
        gm("GET", path, status=404)
