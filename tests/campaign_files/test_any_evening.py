"""Whatever is done to a campaign, in any order, its pages open and its file comes back the same."""

import io
import random

import pytest

from campaign.campaign_files.importing import import_campaign
from campaign.campaigns.models import Member
from tests.campaign_files.played import exported, opens_everywhere, timeless
from tests.conftest import api_as, new_user, pages_as

NAMES = ["Curse", "קללה", "=1+1", "a" * 100, "😀" * 100, "%(x)s {0} <b>", "Partial shock", "\u200fשם"]
TERMS = ["Stealth", "stealth", "טיפוס", "x" * 40]
YES_NO = (True, False)


class Hands:
    """A GM and a player who press anything."""

    def __init__(self, table, seed):
        self.table, self.pick = table, random.Random(seed).choice
        self.gm, self.player = api_as(table.gm), api_as(table.player, accept_language="he")
        self.pages = pages_as(table.gm, accept_language=self.pick(["he", "en"]))

    def some(self, path):
        rows = self.gm.get(self.table.api(path)).json().get("results")
        return self.pick(rows)["id"] if rows else 1

    def one(self, path):
        return f"{path}{self.some(path)}/"

    def effects(self, **more):
        campaign, pick = self.gm.get(self.table.api()).json(), self.pick
        filters = [{}, {"skills": [pick(campaign["skills"])]}, {"tags": [pick(campaign["tags"])]}]
        return [{"value": pick([-99, -2, 0, 3, 99]), **pick(filters), **more} for _ in range(pick([0, 1, 2]))]

    def check(self):
        skill = self.pick(self.gm.get(self.table.api()).json()["skills"])
        kind = self.pick(["save", "skill_check", "attribute_check"])
        return {"check": {"kind": kind, "attributes": ["luck"], "skill": skill}, "dice": "3d12"}

    def foes(self):
        bestiary = {"creature": self.some("creatures/")}
        return [self.pick([bestiary, {"tier": "epic", "count": 1000}, {"tier": "rabble", "present": False}])]

    def moves(self):
        pick, one, some = self.pick, self.one, self.some
        name, flag = pick(NAMES), pick(YES_NO)
        post, patch, delete = self.gm.post, self.gm.patch, self.gm.delete

        def sheet(part=""):
            return one("characters/") + part

        def scenes():
            return f"{one('adventures/')}scenes/"

        def fight():
            return f"fights/{some('fights/?running=yes')}/"

        def sheet_changes():
            ranks = {pick(self.gm.get(self.table.api()).json()["skills"]): pick([0, 10])}
            switch = {pick(["retired", "present", "collapsed", "ally"]): flag}
            counters = {"counters": [{"name": name, "value": 99_999_999}], "free_fields": [{"name": name}]}
            player = {"player": pick([None, "player", "gm"])}
            return pick([{"skills": ranks}, switch, counters, player, {"notes": name}, {"name": name}])

        def ending():
            share = {"character": some("characters/"), "item": some("items/"), "identified": flag}
            return {"outcome": "won", "counts": flag, "shares": [share]}

        kinds = ["characters/", "items/", "creatures/", "encounters/", "adventures/", "checks/", "fights/"]
        return [
            lambda: (patch, "", {pick(["skills", "tags"]): [pick(TERMS), pick(TERMS)]}),
            lambda: (
                post,
                pick(["skills", "tags"]) + "/rename/",
                {"old_name": pick(TERMS), "name": pick(TERMS)},
            ),
            lambda: (post, "characters/", {"name": name, "player": pick([None, "player"])}),
            lambda: (patch, sheet(), sheet_changes()),
            lambda: (self.player.patch, sheet(), sheet_changes()),
            lambda: (post, "items/", {"name": name, "effects": self.effects(hidden=flag)}),
            lambda: (patch, one("items/"), {"name": name, "effects": self.effects()}),
            lambda: (post, one(pick(["items/", "creatures/", "encounters/", "adventures/"])) + "copy/", {}),
            lambda: (post, sheet("inventory/"), {"item": some("items/"), "identified": flag}),
            lambda: (patch, one(sheet("inventory/")), pick([{"item": some("items/")}, {"revealed": flag}])),
            lambda: (post, sheet("conditions/"), {"name": name, "hidden": flag, "effects": self.effects()}),
            lambda: (patch, one(sheet("conditions/")), pick([{"rounds": 2}, {"until_encounter_ends": flag}])),
            lambda: (post, "table/party/", {pick(["condition", "clear"]): "curse", "rounds": 2}),
            lambda: (post, "creatures/", {"name": name, "tier": "deadly", "tags": [pick(TERMS)]}),
            lambda: (
                post,
                "encounters/",
                {"name": name, "foes": {"members": self.foes()}, "purpose": "avoid"},
            ),
            lambda: (patch, one("encounters/"), {"party": {"members": pick([None, [], [{}]])}}),
            lambda: (patch, one("encounters/"), {"acknowledged": ["needs_hint"]}),
            lambda: (post, "adventures/", {"name": name, "level": "easy"}),
            lambda: (post, scenes(), {"encounter": some("encounters/"), "treasure": [some("items/")]}),
            lambda: (patch, one(scenes()), {"position": 1, "run_acknowledged": flag}),
            lambda: (post, "checks/", self.check() | {"scene": pick([None, some(scenes())])}),
            lambda: (post, "roll-calls/", self.check() | {pick(["blind", "hold"]): flag}),
            lambda: (post, one("roll-calls/") + "rolls/", {"character": some("characters/")}),
            lambda: (self.player.post, sheet("rolls/"), self.check()),
            lambda: (post, one("rolls/") + pick(["retry/", "verdict/"]), {}),
            lambda: (post, "fights/", {"encounter": pick([None, some("encounters/")])}),
            lambda: (patch, fight(), pick([{"round": pick([1, 2, 5])}, {"name": name}, {"foes": []}])),
            lambda: (patch, fight(), {"order": [{"name": name, "value": 99_999_999}]}),
            lambda: (self.pages.post, f"table/{fight()}order/", {pick(["more", "fill", "remove"]): 0}),
            lambda: (self.pages.post, f"table/{fight()}foes/", {"tier": "routine"}),
            lambda: (self.pages.post, f"table/{fight()}mark/", {pick(["down", "more", "reveal"]): 0}),
            lambda: (post, f"{fight()}end/", ending()),
            lambda: (delete, one(pick([*kinds, "roll-calls/", scenes()])), None),
            lambda: (delete, one(sheet(pick(["inventory/", "conditions/"]))), None),
            *[lambda: (post, f"changes/{some('changes/?page_size=6')}/undo/", {})] * 3,
            lambda: (self.player.post, f"{one('changes/')}undo/", {}),
        ]

    def move(self):
        """Whether it was accepted. A server error raises."""
        send, path, body = self.pick(self.moves())()
        address = self.table.page(path) if send == self.pages.post else self.table.api(path)
        return send(address, body).status_code < 400


@pytest.mark.slow
def test_any_state_opens_and_exports(table, thorough):
    hands, newcomer, player = Hands(table, seed=1), new_user("newcomer"), pages_as(table.player)
    for _ in range(2 if thorough else 1):
        assert sum(hands.move() for _ in range(80)) > 10
        opens_everywhere(table.gm)
        for path in ("", "table/", "table/rolls/", "changes/"):
            assert player.get(table.page(path)).status_code == 200
        first = exported(table.gm)
        arrived = Member.objects.get(campaign=import_campaign(io.BytesIO(first), newcomer))
        assert timeless(exported(arrived)) == timeless(first)
    opens_everywhere(arrived)
