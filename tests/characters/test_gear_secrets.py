"""Twin campaigns. Things that look alike are alike in one, and cursed or something else in the other."""

from django.db import connection, transaction

from campaign.catalogues.services import create_entry
from campaign.characters import gear, sheets
from campaign.items.models import Item
from tests.table.test_secrets import Evening, sequences


class Sharing(Evening):
    def item(self, **facts):
        with self.apart():
            return create_entry(Item, self.table.gm, **facts)

    def pair(self, differences, **facts):
        """Both are made in both campaigns, and the double is used in one."""
        usual, double = self.item(**facts), self.item(**facts | differences)
        return usual, double if self.secrets else usual

    def look(self):
        table, sheet = self.table, f"characters/{self.table.kariol.pk}/"
        for path in (f"{sheet}?open=all&preset=dodge_spit", "party/?open=all", "changes/", "search/?q=ring"):
            self.keep(self.pages.get(table.page(path)))
        for path in (sheet, f"{sheet}inventory/", "stash/", "companions/", "changes/", "search/?q=hums"):
            self.keep(self.api.get(table.api(path)))

    def act(self, holder, place, action, **body):
        stack = sheets.stacks(self.table.player, holder)[place].known.id
        rows = f"characters/{holder.pk}/inventory" if holder else "stash"
        self.keep(self.api.post(self.table.api(f"{rows}/{stack}/{action}/"), body))

    def undo(self):
        last = self.api.get(self.table.api("changes/")).json()["results"][0]["id"]
        self.keep(self.api.post(self.table.api(f"changes/{last}/undo/")))

    def play(self):
        gm, kariol, noa = self.table.gm, self.table.kariol, self.table.noa
        gm.campaign.bonus_cap = False
        gm.campaign.save()
        bonus, curse = {"value": 2}, {"value": -3, "hidden": True}
        cursed = {"effects": [bonus, curse]}
        noted = {"description": "It hums. %% Cursed %%", "free_fields": [{"name": "Price", "value": "0"}]}
        rings = self.pair(cursed | noted, name="Ring", description="It hums.", armour=1, effects=[bonus])
        potions = self.pair(cursed, name="Potion", consumable=True, effects_on_use=True, effects=[bonus])
        twigs = self.pair({"name": "Wand", "charges": 3}, name="Stick", appearance="a twig")
        for holder in (kariol, None):
            for item in (*rings, *potions):
                gear.give(gm, holder, item)
            for item in twigs:
                gear.give(gm, holder, item, identified=False)
        self.secretly(gear.give, noa, rings[0])
        assert [it.known.quantity for it in sheets.stacks(self.table.player, kariol)] == [2, 2, 2]
        self.look()
        self.act(kariol, 1, "use")
        self.undo()
        self.act(kariol, 1, "use")
        self.act(kariol, 2, "use")
        self.act(kariol, 0, "hand-over", to=noa.pk, quantity=1)
        self.undo()
        self.act(kariol, 2, "hand-over", to=None, quantity=1)
        self.act(None, 0, "hand-over", to=kariol.pk, quantity=3)
        self.act(None, 0, "hand-over", to=kariol.pk)
        self.look()


def received(table, start, *, secrets):
    evening = Sharing(table, secrets)
    with transaction.atomic(), connection.execute_wrapper(evening.overhear):
        sequences(start)
        evening.play()
        transaction.set_rollback(True)
    return evening.received


def test_stacks_the_stash_and_handing_over_tell_a_player_nothing(table):
    start = sequences()
    with_secrets, without = (received(table, start, secrets=it) for it in (True, False))
    assert [it[0] for it in without if isinstance(it, tuple) and it[0] >= 300] == [400, 400]
    for ours, theirs in zip(with_secrets, without, strict=True):
        assert ours == theirs
