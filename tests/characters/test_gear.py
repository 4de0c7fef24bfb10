from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection

from campaign.adventures.models import Treasure
from campaign.adventures.services import add_scene, add_treasure, change_scene, create_adventure, treasure
from campaign.campaigns import history
from campaign.campaigns.happenings import Span, anyone
from campaign.campaigns.services import change_campaign
from campaign.catalogues.services import create_entry
from campaign.characters import gear, moves, sheets, using
from campaign.characters.models import USED, Move, Possession, Stashed
from campaign.characters.services import change_character, create_character, delete_character, save_condition
from campaign.game.gear import read_gear
from campaign.items.models import Item
from rules import Check
from tests.api.calls import ok, problems
from tests.conftest import api_as, pages_as
from tests.pages import read, text


def held(member, holder):
    return [(it.known.name, it.known.quantity) for it in sheets.stacks(member, holder)]


def first(member, holder):
    return sheets.stacks(member, holder)[0]


def undo_last(member):
    history.undo(member, history.entries(member).first())


def save_rating(member, character):
    return sheets.sheet(member, character.pk).rate(Check("save", ["luck"])).value


def test_gear_is_read_as_people_type_it():
    typed = (
        "2 torches, rope,1,200 gold, arrows x20, 3× chalk, 10-foot pole, +1 sword, ‏5 לפידים, Key 3, 2 xorns"
    )
    assert read_gear(typed) == [
        *[("torches", 2), ("rope", 1), ("gold", 1200), ("arrows", 20), ("chalk", 3), ("10-foot pole", 1)],
        *[("+1 sword", 1), ("לפידים", 5), ("Key 3", 1), ("xorns", 2)],
    ]
    for wrong, cause in (
        *[("-5 gold", "out of range"), ("5- gold", "out of range"), ("0 gold", "out of range")],
        *[("1.5 gold", "whole number"), ("12", "name of a thing"), (" , ", "name of a thing")],
        *[("x" * 101, "100"), ("a," * 21, "at most 20")],
    ):
        with pytest.raises(ValidationError, match=cause):
            read_gear(wrong)


def test_a_player_types_gear_spends_it_and_passes_it_on(table):
    client, sheet = pages_as(table.player), table.kariol.get_absolute_url()
    for typed in ("100 Gold, rope", "20 gold"):
        client.post(f"{sheet}inventory/", {"gear": typed})
    gold = f"{sheet}inventory/{first(table.player, table.kariol).known.id}/"
    client.post(f"{gold}take/", {"quantity": "5"})
    gear.give(table.gm, table.noa, name="Gold", quantity=777)
    client.post(f"{gold}hand-over/", {"to": table.noa.pk, "quantity": "15"})
    assert held(table.gm, table.kariol) == [("Gold", 100), ("rope", 1)]
    assert held(table.gm, table.noa) == [("Gold", 792)]
    changes = history.show(table.player, history.entries(table.player))
    assert changes[0].lines == ["Kariol handed Gold (15) to Noa"]
    undo_last(table.player)
    assert (held(table.gm, table.noa), first(table.gm, table.kariol).known.quantity) == ([("Gold", 777)], 115)


def test_a_refusal_names_its_cause_and_moves_nothing(table):
    api, spy = api_as(table.player), create_character(table.gm, name="Spy")
    lot = gear.give(table.gm, table.kariol, name="Gold", quantity=10)
    url = table.api(f"characters/{table.kariol.pk}/inventory/{lot.pk}/hand-over/")
    change_character(table.gm, table.noa, {"present": False})
    for body, key, cause in (
        ({"to": None, "quantity": 11}, "quantity", "the amount left is 10"),
        ({"to": None, "quantity": -1}, "quantity", "out of range"),
        ({"to": table.noa.pk}, "to", "Noa is away"),
        ({"to": spy.pk}, "to", "no such character"),
        ({"to": 10**15}, "to", "no such character"),
        ({"to": table.kariol.pk}, "to", "already there"),
        ({}, "to", "needed"),
    ):
        assert cause in problems(api.post(url, body))[key]
    assert ok(api.post(url, {"to": None, "quantity": 4})) == {"left": 6}
    back = table.api(f"stash/{Stashed.objects.get().pk}/hand-over/")

    change_campaign(
        table.gm, dict.fromkeys(("players_edit_gear", "players_hand_over", "players_take_from_stash"), False)
    )
    undo = table.api(f"changes/{history.entries(table.player).first().pk}/undo/")
    own = url.removesuffix("hand-over/")
    tries = [api.post(url, {"to": None}), api.post(back, {"to": table.kariol.pk}), api.post(undo)]
    tries += [
        api.patch(own, {"quantity": 99}),
        api.delete(own),
        api.post(table.api("stash/"), {"name": "Gem"}),
    ]
    assert {it.status_code for it in tries} == {403}
    assert (held(table.gm, table.kariol), held(table.gm, None)) == ([("Gold", 6)], [("Gold", 4)])


def test_two_of_one_ring_stack_and_give_one_bonus(table):
    change_campaign(table.gm, {"bonus_cap": False})
    ring = create_entry(Item, table.gm, name="Ring", armour=1, charges=2, effects=[{"value": 2}])
    bare = save_rating(table.gm, table.noa)
    for _ in range(3):
        gear.give(table.gm, table.noa, ring)
    assert held(table.gm, table.noa) == [("Ring", 3)]
    using.use(table.gm, first(table.gm, table.noa))
    assert held(table.other_player, table.noa) == [("Ring", 2), ("Ring", 1)]
    for member in (table.gm, table.other_player):
        assert (save_rating(member, table.noa), sheets.sheet(member, table.noa.pk).armour) == (bare + 2, 1)


def test_using_counts_down_and_puts_conditions_on_the_user_until_it_is_undone(table):
    gm, player, kariol = table.gm, table.player, table.kariol
    save_condition(gm, name="Tipsy", effects=[{"value": -1}], rounds=3)
    potion = create_entry(
        Item,
        gm,
        name="Potion",
        consumable=True,
        effects_on_use=True,
        use_condition="tipsy",
        effects=[{"value": 4}, {"value": -2, "hidden": True}],
    )
    bare = save_rating(gm, kariol)
    gear.give(gm, kariol, potion, quantity=3)
    assert save_rating(gm, kariol) == bare
    using.use(player, first(player, kariol))
    assert (save_rating(player, kariol), save_rating(gm, kariol)) == (bare + 3, bare + 1)
    assert (held(player, kariol), history.latest(player).lines) == ([("Potion", 2)], ["Kariol: Potion used"])
    undo_last(player)
    assert (held(player, kariol), kariol.conditions.count()) == ([("Potion", 3)], 0)

    gear.give(gm, table.noa, create_entry(Item, gm, name="Wand", charges=1))
    using.use(gm, first(gm, table.noa))
    with pytest.raises(ValidationError, match="no charges left"):
        using.use(gm, first(gm, table.noa))
    wand = table.api(f"characters/{table.noa.pk}/inventory/{first(gm, table.noa).known.id}/")
    assert api_as(table.other_player).patch(wand, {"charges": 1}).status_code == 403
    assert ok(api_as(gm).patch(wand, {"charges": 1}))["charges"] == 1


def test_an_item_keeps_its_secrets_and_charges_as_it_moves(table):
    wand = create_entry(Item, table.gm, name="Wand of woe", appearance="a twig", charges=5)
    gear.give(table.gm, table.kariol, wand, identified=False, charges=2)
    gear.hand_over(table.player, first(table.player, table.kariol), None)
    gear.hand_over(table.other_player, first(table.other_player, None), table.noa)
    known = first(table.gm, table.noa).known
    assert (known.identified, known.charges, known.equipped) == (False, 2, False)
    gear.change(table.gm, first(table.gm, table.noa), {"identified": True})

    def told(member):
        return [(it.text, it.secret) for it in moves.CHRONICLE.tell(member, Span(Move))]

    public = [("Kariol put a twig in the stash", ""), ("Noa took a twig from the stash", "")]
    assert told(anyone(table.gm)) == told(table.other_player) == public
    assert told(table.player) == [("Kariol: a twig given", ""), *public]
    assert {secret for _text, secret in told(table.gm)} == {"Wand of woe"}
    assert "woe" not in text(pages_as(table.player).get(table.page("changes/")))


def test_half_a_handing_over_is_never_left_to_undo(table):
    gear.give(table.gm, table.kariol, name="Gold", quantity=10)
    gear.hand_over(table.player, first(table.player, table.kariol), table.noa, 4)
    delete_character(table.gm, table.noa)
    assert not history.entries(table.player).exists()


def test_the_party_page_shows_players_names_and_the_gm_the_secrets(table):
    ring = create_entry(Item, table.gm, name="Ring", effects=[{"value": -2, "hidden": True}])
    gear.give(table.gm, table.noa, ring, identified=False, equipped=False)
    create_character(table.gm, name="Spy")
    assert "Ring · Unidentified · Cursed" in text(pages_as(table.gm).get(table.page("party/")))
    page = read(pages_as(table.player).get(table.page("party/")))
    assert page.one(id="companions").one("strong").text == "Noa"
    assert (len(page.all(data_character=True)), "Spy" in page.text, "Ring" in page.text) == (1, False, False)
    client = pages_as(table.gm)
    client.post(table.page(f"items/{ring.pk}/give/"), {"to": "stash", "quantity": "2"})
    holders = read(client.get(ring.get_absolute_url())).one(id="holders").text
    assert "Noa Unidentified Cursed The party's stash ×2 Cursed" in holders


def test_treasure_is_given_once_and_says_who_got_it(table, book_items):
    api, ring = api_as(table.gm), book_items["Fire-resistance ring"]
    scene = add_scene(table.gm, create_adventure(table.gm))
    typed = {"q": "120 gold, 2 fire-resistance ring"}
    pages_as(table.gm).post(f"{scene.get_absolute_url()}treasure/", typed)
    url = table.api(f"adventures/{scene.adventure_id}/scenes/{scene.pk}/")
    gold, rings = (f"{url}treasure/{it.pk}/give/" for it in scene.treasure.all())
    assert ok(api.post(gold, {"to": table.noa.pk, "quantity": 20}))["left"] == 100
    assert "left is 100" in problems(api.post(gold, {"to": None, "quantity": 101}))["quantity"]
    assert ok(api.post(gold, {"to": None}))["left"] == ok(api.post(rings, {"to": None}))["left"] == 0
    assert "already been given" in problems(api.post(gold, {"to": None}))["non_field_errors"]
    ok(api.patch(url, {"treasure": [book_items["Silvered necklace"].pk, ring.pk]}))
    assert [it["left"] for it in ok(api.get(f"{url}treasure/"))["results"]] == [0, 1, 0]
    assert "Given to: Noa (20), The party's stash (100)" in text(
        pages_as(table.gm).get(scene.get_absolute_url())
    )
    copy = ok(api.post(f"{url}copy/", {}), 201)
    assert [it.left for it in Treasure.objects.filter(scene=copy["id"])] == [120, 1, 2]


def test_whoever_comes_second_is_told_that_it_was_taken(table):
    path = f"stash/{gear.give(table.gm, None, name='Rope').pk}/hand-over/"
    ok(api_as(table.player).post(table.api(path), {"to": table.kariol.pk}))
    late = api_as(table.other_player).post(table.api(path), {"to": table.noa.pk})
    assert (late.status_code, "Someone has taken it" in late.data["detail"]) == (404, True)
    on_page = pages_as(table.other_player).post(table.page(path), {"to": table.noa.pk})
    assert "Someone has taken it" in text(on_page)


def test_racing_takers_share_what_there_is(transactional_db, table):
    lot = gear.give(table.gm, None, name="Gold", quantity=100)
    takers = [(api_as(it.player), it.pk) for it in (table.kariol, table.noa) for _tap in range(4)]

    def take(taker):
        try:
            body = {"to": taker[1], "quantity": 30}
            return taker[0].post(table.api(f"stash/{lot.pk}/hand-over/"), body).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert Counter(pool.map(take, takers)) == {200: 3, 400: 5}
    assert (sum(it.quantity for it in Possession.objects.all()), held(table.gm, None)) == (90, [("Gold", 10)])


@pytest.mark.parametrize("seed", [1, *(pytest.param(it, marks=pytest.mark.slow) for it in (2, 3))])
def test_totals_hold_whatever_is_moved_used_and_undone(table, seed):
    gm, random = table.gm, Random(seed)
    curse = [{"value": -1, "hidden": True}]
    scene = add_scene(gm, create_adventure(gm))
    hoard = [
        add_treasure(gm, scene, name="Gold", quantity=40),
        add_treasure(gm, scene, create_entry(Item, gm, name="Wand", charges=2), quantity=4),
        add_treasure(gm, scene, create_entry(Item, gm, name="Wand", charges=2, effects=curse), quantity=3),
        add_treasure(
            gm, scene, create_entry(Item, gm, name="Potion", consumable=True), quantity=5, identified=False
        ),
    ]
    holders, done = [None, table.kariol, table.noa], Counter()

    def totals():
        """Uses that are left or were made, by name; and how many cursed pieces there are."""
        lots = [(it, it.quantity, it.spent) for model in (Possession, Stashed) for it in model.objects.all()]
        found = Counter()
        for row, count, spent in [*lots, *((it, it.left, 0) for it in scene.treasure.all())]:
            found[str(row)] += count * ((row.item and row.item.charges) or 1) - count * spent
            found["pieces", row.item_id] += count * (str(row) == "Wand")
        for move in Move.objects.filter(kind=USED):
            found[move.true_name or move.name] += 1
        return +found

    def step(action):
        holder, to = random.sample(holders, 2)
        member = random.choice([gm, (holder or to).player])
        stacks = sheets.stacks(member, holder)
        if action == "undo" and (entries := list(history.entries(member)[:4])):
            history.undo(member, random.choice(entries))
        elif action == "find" or not stacks:
            treasure.give(gm, Treasure.objects.get(pk=random.choice(hoard).pk), holder, random.randint(1, 3))
        elif action == "use":
            using.use(member, random.choice(stacks))
        elif action == "identify":
            gear.change(member, random.choice(stacks), {"identified": True})
        else:
            gear.hand_over(member, random.choice(stacks), to, random.choice([None, 1, 2]))
        done[action] += 1

    start = totals()
    for action in random.choices(["find", "hand", "use", "undo", "identify"], [2, 4, 3, 5, 1], k=120):
        with suppress(ValidationError, PermissionDenied):
            step(action)
        assert totals() == start, action
    assert min(done[it] for it in ("hand", "use", "undo")) > 4


def test_a_program_keeps_a_row_for_each_ring_that_it_gives(table):
    api, sheet = api_as(table.gm), table.api(f"characters/{table.noa.pk}/")
    rows, ring = f"{sheet}inventory/", create_entry(Item, table.gm, name="Ring")
    ids = [ok(api.post(rows, {"item": ring.pk}), 201)["id"] for _ in range(3)]
    assert held(table.gm, table.noa) == [("Ring", 3)]
    for listed in (ok(api.get(rows))["results"], ok(api.get(sheet))["inventory"]):
        assert [(it["id"], it["quantity"]) for it in listed] == [(pk, 1) for pk in ids]
    api.patch(f"{rows}{ids[1]}/", {"equipped": False})
    api.delete(f"{rows}{ids[0]}/")
    assert list(table.noa.inventory.values_list("pk", "equipped")) == [(ids[1], False), (ids[2], True)]
    stacked = ok(api.post(rows, {"item": ring.pk, "quantity": 2}), 201)
    assert (stacked["id"], stacked["quantity"]) == (ids[2], 3)


def test_giving_treasure_can_be_undone_after_the_scenes_list_of_items_changed(table):
    ring, cup, key = (create_entry(Item, table.gm, name=it) for it in ("Ring", "Cup", "Key"))
    scene = add_scene(table.gm, create_adventure(table.gm), treasure=[cup, ring])
    treasure.give(table.gm, scene.treasure.get(item=ring), table.noa)
    change_scene(table.gm, scene, {"treasure": [ring, key]})
    undo_last(table.gm)
    assert [(it.item, it.left) for it in scene.treasure.all()] == [(ring, 1), (key, 1)]
    change_scene(table.gm, scene, {"treasure": [key, cup, ring]})
    assert [it.item for it in scene.treasure.all()] == [key, cup, ring]
