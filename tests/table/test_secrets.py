"""The same evening in two campaigns that differ only in secrets. The player receives the same."""

import re
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection, transaction

from campaign.catalogues.services import change_entry, create_entry
from campaign.characters.services import (
    add_condition,
    change_character,
    clear_condition,
    give,
    save_condition,
)
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.items.models import Item
from campaign.journal import showing
from campaign.journal.services import change_page, create_page, delete_page, set_known
from campaign.live.hub import CHANGED
from campaign.table.access import roll_call
from campaign.table.models import CreatureRoll, Throw
from campaign.table.roster import Roster
from campaign.table.services import combatants, fights, rolls, throws
from tests.conftest import api_as, pages_as
from tests.live.test_who_is_told import stream_of
from tests.pages import HTMX
from tests.table.calls import SAVE, call

WARY = {"kind": "attribute_check", "attributes": ["wisdom"]}
VARYING = re.compile(r"\w{32,64}|\d{11,16}|\d{10,}|\d{4}-\d\d-\d\dT[\d:.+Z]+|data-local>[^<]+")


def sequences(values=None):
    """Where each table's ids stand, after setting them to `values`."""
    with connection.cursor() as cursor:
        for name, value in (values or {}).items():
            cursor.execute("SELECT setval(%s, %s)", [name, value])
        cursor.execute("SELECT sequencename, coalesce(last_value, 1) FROM pg_sequences")
        return dict(cursor.fetchall())


class Evening:
    def __init__(self, table, secrets):
        self.table, self.secrets = table, secrets
        self.pages, self.api = pages_as(table.player), api_as(table.player)
        self.received, self.spare_ids = [], 1000

    def overhear(self, execute, sql, params, *others):
        if "pg_notify" in sql:
            stream = stream_of(self.table.player)
            stream.hear(set(params[1].split()[1:]))
            self.received += filter(None, [stream.take()])
        return execute(sql, params, *others)

    @contextmanager
    def apart(self):
        """Ids are shared by every campaign on a site, so a gap in them says nothing. This leaves none."""
        usual = sequences()
        self.spare_ids += 1000
        sequences({name: value + self.spare_ids for name, value in usual.items()})
        yield
        sequences(usual)

    def secretly(self, action, *arguments, **options):
        with self.apart():
            return action(self.table.gm, *arguments, **options) if self.secrets else None

    def keep(self, response):
        headers = {name: it for name, it in response.headers.items() if name != "Content-Length"}
        self.received.append((response.status_code, headers, VARYING.sub("", response.content.decode())))

    def look(self):
        table, sheet = self.table, f"characters/{self.table.kariol.pk}/"
        for path in ("", sheet, f"{sheet}changes/", "table/", "table/rolls/", "table/rolls/?verdict=failure"):
            for headers in ({}, HTMX):
                self.keep(self.pages.get(table.page(path), headers=headers))
        for path in (
            sheet,
            "roll-calls/",
            "roll-calls/?open=yes",
            "rolls/",
            "rolls/?success=yes",
            "table/",
            "throws/",
            "creature-rolls/",
            "fights/",
            "evenings/",
        ):
            self.keep(self.api.get(table.api(path)))

    def answer(self, called, **body):
        self.look()
        self.keep(
            self.api.post(
                self.table.api(f"roll-calls/{called}/rolls/"), {"character": self.table.kariol.pk, **body}
            )
        )

    def take_turns(self, fight):
        """Unseen goblins act first, between the seen ones, and last."""
        gm, goblin = self.table.gm, {"name": "Goblin", "tier": "routine"}
        unseen = [self.secretly(fights.reinforce, fight, goblin)]
        for _seen in range(2):
            fights.reinforce(gm, fight, goblin | {"revealed": True})
            unseen.append(self.secretly(fights.reinforce, fight, goblin))
        self.secretly(combatants.change, fight, unseen[0], {"place": 0})
        self.secretly(combatants.add_counter, fight, unseen[1], "HP", 9)
        last, kariol = None, self.table.kariol
        for _turn in range(7):
            combatants.pass_turn(gm, fight)
            while not Roster(fight, gm.campaign).acting.seen:
                shown = self.api.get(self.table.api("table/")).json()["turn"]
                assert shown in (last, {"round": fight.round, "name": kariol.name, "character": kariol.pk})
                combatants.pass_turn(gm, fight)
            answer = self.api.get(self.table.api("table/"))
            self.keep(answer)
            last = answer.json()["turn"]
        self.secretly(combatants.change, fight, unseen[1], {"down": 1})

    def keep_journal(self):
        """Pages that the player never gets, and pages of theirs that others get too."""
        table, gm, noa = self.table, self.table.gm, self.table.noa.pk
        secret = self.secretly(create_page, name="The mayor", text="A traitor")
        town = create_page(gm, name="Town", text="Walls." + " %% A tunnel. %%" * self.secrets, everyone=True)
        self.secretly(change_page, town, {"gm_notes": "Doomed", "text": "Walls. %% Two tunnels. %%"})
        self.secretly(showing.show_page, secret, [noa])
        self.secretly(showing.show_page, town, [noa])
        with self.apart():
            for _page in range(9 * self.secrets):
                create_page(table.other_player, name="A diary")
                showing.show_text(gm, f"Whisper {_page}", [noa])
        letter = create_page(gm, name="Letter", text="Come alone.")
        shown = showing.show_page(gm, letter, [table.kariol.pk, *[noa] * self.secrets])
        self.secretly(set_known, letter, noa, knows=False)
        fights.set_stage(gm, {"shown_text": "A door." + " %% It is a mimic. %%" * self.secrets})
        sheet, missing = f"characters/{table.kariol.pk}/", secret.pk if secret else 10**12
        pages = [f"journal/{it}/" for it in (town.pk, letter.pk, missing)]
        for path in ("journal/", "journal/?q=mayor", f"journal/?who={noa}", *pages, f"{sheet}journal/"):
            self.keep(self.pages.get(table.page(path)))
        for path in ("journal/", "journal/?q=mayor", *pages, "showings/", "showings/?standing=no", "table/"):
            self.keep(self.api.get(table.api(path)))
        self.keep(self.api.patch(table.api(f"showings/{shown.pk}/"), {"standing": False}))
        self.secretly(delete_page, secret)

    def play(self, total):
        table, gm, kariol = self.table, self.table.gm, self.table.kariol
        ring = create_entry(Item, gm, name="Ring", effects=[{"value": 1}])
        charm = create_entry(Item, gm, name="Charm", appearance="A pebble")
        give(gm, kariol, ring)
        give(gm, kariol, charm, identified=False)
        self.secretly(
            change_entry,
            charm,
            {"name": "Stone of woe", "armour": 3, "effects": [{"value": -1, "tags": ["acid"]}]},
        )
        self.secretly(change_entry, ring, {"effects": [{"value": 1}, {"value": -2, "hidden": True}]})
        hex_ = self.secretly(
            add_condition, kariol, name="Hex", hidden=True, rounds=30, effects=[{"value": -3}]
        )
        self.secretly(change_character, kariol, {"gm_notes": "A traitor"})

        self.keep_journal()
        self.answer(call(table), total=99)
        self.answer(call(table), total=total)
        self.answer(call(table, check=SAVE | {"tags": ["acid"]}), total=35)
        trap = {"name": "Trap", "dice": "5d12", "check": SAVE | {"situational": -9}}
        self.answer(call(table, blind=True, **trap if self.secrets else {"dice": "d20"}))
        self.keep(
            self.pages.post(table.page(f"table/characters/{kariol.pk}/roll/"), {"total": 4}, headers=HTMX)
        )

        self.keep(self.api.post(table.api("throws/"), {"dice": "2d6+3"}))
        with self.apart():
            # More than the latest rolls hold, so that they would push one out.
            for who in [gm, table.other_player] * 5 * self.secrets:
                api_as(who).post(table.api("throws/"), {"dice": "d20", "private": True})
            spy = create_entry(Creature, gm, name="Spy", tier="rabble", attributes={"wisdom": 9})
            for _roll in range(9 * self.secrets):
                api_as(gm).post(table.api(f"creatures/{spy.pk}/rolls/"), {"check": WARY, "dice": "d20"})
            assert CreatureRoll.objects.count() + Throw.objects.count() == 1 + 19 * self.secrets
        openly = {"check": WARY, "dice": "d20", "total": 9, "private": False}
        api_as(gm).post(table.api(f"creatures/{spy.pk}/rolls/"), openly)
        burn = self.secretly(save_condition, name="Burn", effects=[{"value": -2}], hidden=True)
        plain = self.secretly(save_condition, name="Sting", effects=[{"value": -2}])
        for condition, secrecy in ((burn, {}), (plain, {"hold": True}), (plain, {"blind": True})):
            brings = {"on_failure": "2d6 damage", "condition": condition.pk} if self.secrets else {}
            called = call(table, kariol, dice="20d100", **secrecy, **brings)
            rolls.roll(gm, roll_call(gm, called), kariol.pk, 2000)
            self.secretly(rolls.give_consequence, roll_call(gm, called))
        self.secretly(rolls.give_consequence, roll_call(gm, called), secretly=True)
        self.secretly(rolls.dismiss, roll_call(gm, called))
        assert kariol.conditions.count() == (3 if self.secrets else 0)

        with self.apart():
            ambush = create_encounter(
                gm, foes=[{"name": "Guard", "tier": "epic" if self.secrets else "rabble"}]
            )
        fight = fights.start(gm, ambush)
        self.secretly(fights.reinforce, fight, {"name": "Assassin", "tier": "deadly"})
        fights.mark(gm, fight, 0, "reveal")
        self.take_turns(fight)
        fights.change(gm, fight, {"round": 9})
        self.secretly(clear_condition, hex_)
        self.look()
        fights.end(gm, fight, outcome="won")
        self.look()


def received(table, start, *, secrets, total):
    evening = Evening(table, secrets)
    with transaction.atomic(), connection.execute_wrapper(evening.overhear):
        sequences(start)
        evening.play(total)
        transaction.set_rollback(True)
    table.kariol.refresh_from_db()
    return evening.received


# Kariol knows a rating of 24, and the secrets make it 19: between the two, the verdict is held.
@pytest.mark.parametrize(("total", "same"), [(19, True), (20, False)])
def test_a_player_receives_the_same_unless_a_verdict_is_held(table, monkeypatch, total, same):
    monkeypatch.setattr(throws, "SystemRandom", lambda: Random(1))
    start = sequences()
    with_secrets, without = (received(table, start, secrets=it, total=total) for it in (True, False))
    assert CHANGED in without
    differing = [pair for pair in zip(with_secrets, without, strict=True) if pair[0] != pair[1]]
    assert (differing == []) is same, differing[:1]
