"""Everyone in a fight has a row."""

import io
import json
import random
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.catalogues.services import create_entry
from campaign.characters.services import change_character, create_character
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.table.models import Fight
from campaign.table.services import fights
from tests.campaign_files.played import exported, timeless
from tests.conftest import api_as, new_user, pages_as
from tests.pages import HTMX, read, text

HP = {"name": "HP", "value": 9, "maximum": 9}


class Battle:
    def __init__(self, gm, fight):
        self.gm, self.api, self.pages = gm, api_as(gm), pages_as(gm)
        self.page_root = f"/campaigns/{gm.campaign_id}/table/"
        self.url = f"/api/v1/campaigns/{gm.campaign_id}/fights/{fight.pk}/"
        self.pk = fight.pk

    @property
    def rows(self):
        return {it["name"]: it for it in self.api.get(f"{self.url}combatants/").json()["results"]}

    @property
    def fight(self):
        return self.api.get(self.url).json()

    @property
    def page(self):
        return self.pages.get(self.page_root)

    def of(self, name):
        return f"combatants/{self.rows[name]['id']}/"

    def patch(self, name, status=200, **body):
        answer = self.api.patch(self.url + (self.of(name) if name else ""), body)
        assert answer.status_code == status, answer.content

    def tap(self, path, status=204, **values):
        answer = self.pages.post(f"{self.page_root}fights/{self.pk}/{path}", values, headers=HTMX)
        assert answer.status_code == status, answer.content
        return answer

    def hit(self, name, amount, status=204):
        return self.tap(f"{self.of(name)}count/", status, amount=amount)

    def value(self, name):
        return self.rows[name]["counters"][0]["value"]

    def pass_turn(self):
        self.api.post(f"{self.url}next-turn/")
        return self.fight["round"], next(name for name, it in self.rows.items() if it["acting"])

    def undo(self):
        history.undo(self.gm, history.entries(self.gm).get(pk=history.latest(self.gm).id))


@pytest.fixture
def start(table):
    def start(count=3):
        goblin = create_entry(Creature, table.gm, name="Goblin", tier="routine", counters=[HP])
        foes = [{"creature": goblin.pk, "name": "Goblin", "tier": "routine", "count": count}]
        return Battle(table.gm, fights.start(table.gm, create_encounter(table.gm, foes=foes)))

    change_character(table.gm, table.kariol, {"name": "Kariol", "counters": [HP]})
    return start


def seen(table):
    return api_as(table.player).get(table.api("table/")).json()


def test_each_head_has_its_creatures_counters_and_a_character_its_sheets(start, table):
    battle = start()
    assert list(battle.rows) == ["Kariol", "Noa", "Goblin 1", "Goblin 2", "Goblin 3"]
    assert battle.rows["Goblin 2"]["creature"] == Creature.objects.get(name="Goblin").pk
    for name in ("Goblin 2", "Kariol"):
        answer = battle.api.post(f"{battle.url}{battle.of(name)}count/", {"counter": "HP", "step": -4})
        assert answer.json() == HP | {"value": 5}
    table.kariol.refresh_from_db()
    assert (battle.value("Goblin 1"), battle.value("Goblin 2"), table.kariol.counters[0]["value"]) == (
        9,
        5,
        5,
    )
    battle.undo()
    assert history.latest(table.gm).lines[0].endswith("Goblin 2: HP 5")
    battle.undo()
    assert (battle.value("Goblin 2"), battle.value("Kariol")) == (9, 9)


def test_any_amount_can_be_typed_in_a_row_and_on_a_sheet(start, table):
    battle, sheet = start(), table.page(f"characters/{table.kariol.pk}/count/")
    for typed, value in {
        "-12": -3,
        "+5": 2,
        "=20": 20,
        "12-": 8,
        "3": 5,
        "\u200f−1": 4,
        "5+": 9,
        "7=": 7,
    }.items():
        battle.hit("Goblin 1", typed)
        pages_as(table.player).post(sheet, {"counter": "HP", "amount": typed})
        assert (battle.value("Goblin 1"), battle.value("Kariol")) == (value, value)


def test_a_mistyped_amount_names_the_cause_and_changes_nothing(start):
    battle = start()
    causes = {"1o": "not an amount", "-3-": "not an amount", "=": "not an amount", "": "Type an amount"}
    for typed, cause in (causes | {"9" * 40: "out of range", "+99999999": "out of range"}).items():
        assert cause in battle.hit("Goblin 1", typed, 400).text
    assert battle.value("Goblin 1") == 9


def test_at_zero_the_page_offers_and_decides_nothing(start):
    battle = start()
    assert "data-offer" not in battle.page.text
    battle.hit("Goblin 2", "9")
    battle.hit("Kariol", "11")
    assert battle.page.text.count("data-offer") == 2
    assert (battle.fight["foes"][0]["down"], battle.fight["now"]["percent"]) == (0, 75)
    battle.tap(battle.of("Goblin 2"), down=1)
    assert (battle.fight["foes"][0]["down"], battle.fight["now"]["percent"]) == (1, 50)
    assert read(battle.page).one(data_offer=True).text == "Collapsed?"


def test_a_foe_from_a_tier_button_gets_a_counter_by_typing_it(start):
    battle = start()
    battle.patch("", foes=[{"tier": "deadly", "exhaustion": "light"}])
    battle.tap("foes/", tier="deadly")
    assert [(it["exhaustion"], it["count"]) for it in battle.fight["foes"]] == [("light", 1), ("none", 1)]
    battle.hit("Deadly 2", "-4", 400)
    battle.hit("Deadly 2", "=30")
    battle.hit("Deadly 2", "4")
    assert battle.rows["Deadly 2"]["counters"] == [{"name": "Counter", "value": 26, "maximum": 30}]


def test_passing_the_last_row_begins_the_next_round(start):
    battle = start()
    battle.tap(f"{battle.of('Goblin 1')}condition/", condition="poison", lasts=1)
    battle.tap(f"{battle.of('Goblin 1')}condition/", condition="curse", lasts=2)
    battle.patch("Goblin 2", fled=1)
    battle.patch("Goblin 3", place=0)
    turns = [battle.pass_turn() for _turn in range(5)]
    assert turns == [(1, "Goblin 3"), (1, "Kariol"), (1, "Noa"), (1, "Goblin 1"), (2, "Goblin 3")]
    assert battle.rows["Goblin 1"]["conditions"] == [{"name": "Curse", "rounds": 1}]
    battle.undo()
    assert (battle.fight["round"], len(battle.rows["Goblin 1"]["conditions"])) == (1, 2)


def test_two_gms_taps_pass_one_turn_and_removing_the_actor_skips_nobody(start):
    battle = start()
    battle.tap(battle.of("Goblin 1"), act="yes")
    moment = Fight.objects.get().moment
    for _gm in range(2):
        battle.tap("turn/", after=moment)
    assert battle.rows["Goblin 2"]["acting"]
    battle.tap(battle.of("Goblin 2"), remove="yes")
    assert (battle.pass_turn(), battle.fight["foes"][0]["count"]) == ((1, "Goblin 3"), 2)


def test_turns_are_ordered_by_typed_and_thrown_numbers(start):
    battle = start(2)
    typed = {f"number-{battle.rows[name]['id']}": it for name, it in {"Noa": "30", "Kariol": "1-"}.items()}
    battle.tap("sort/", 400, dice="3d", **typed)
    battle.tap("sort/", dice="ק20", **typed)
    numbers = [it["initiative"] for it in battle.rows.values()]
    assert (numbers[0], numbers[3], numbers) == (30, -1, sorted(numbers, reverse=True))
    battle.tap("sort/", **{f"number-{battle.rows['Noa']['id']}": "d4+50"})
    assert 51 <= battle.rows["Noa"]["initiative"] <= 54
    battle.api.post(f"{battle.url}sort/", {"lowest_first": True})
    assert list(battle.rows)[::3] == ["Kariol", "Noa"]


def test_players_see_no_number_or_turn_of_an_unseen_foe(start, table):
    battle = start()
    battle.patch("Goblin 3", seen=True)
    assert [it["name"] for it in seen(table)["heads"]] == ["Goblin"]
    battle.patch("Goblin 1", seen=True)
    assert [it["name"] for it in seen(table)["heads"]] == ["Goblin 1", "Goblin 2"]
    assert seen(table)["foes"] == [{"name": "Goblin", "standing": 2, "down": 0, "fled": 0}]
    assert "Seen as Goblin 1" in text(battle.page)
    battle.patch("", turn=battle.rows["Goblin 1"]["id"])
    battle.patch("Goblin 1", down=1)
    before = seen(table)
    assert (battle.pass_turn(), seen(table)) == ((1, "Goblin 2"), before)
    battle.pass_turn()
    assert "Turn: Goblin 1" in text(pages_as(table.player).get(table.page("table/")))
    battle.pass_turn()
    assert "Your turn" in text(pages_as(table.player).get(table.kariol.get_absolute_url()))
    assert api_as(table.player).get(f"{battle.url}combatants/").status_code == 404


def test_a_collapsed_character_is_not_called_away(start, table):
    battle = start()
    change_character(table.gm, table.noa, {"collapsed": True})
    planner = battle.pages.get(Fight.objects.get().encounter.get_absolute_url())
    assert "Noa Collapsed" in read(planner).one(id="party").text
    for page in (planner, battle.page):
        assert ("Collapsed: Noa." in text(page), "Missing" in text(page)) == (True, False)


def test_a_horde_is_one_row_that_can_be_split(start):
    battle = start(1000)
    assert battle.rows["Goblin"]["count"] == 1000
    battle.tap(battle.of("Goblin"), down=400, fled="")
    battle.tap(f"{battle.of('Goblin')}split/", 400, heads=601)
    battle.tap(f"{battle.of('Goblin')}split/", heads="")
    battle.hit("Goblin 2", "2")
    rows = [(it["count"], it["down"], it["counters"][0]["value"]) for it in list(battle.rows.values())[2:]]
    assert rows == [(999, 400, 9), (1, 0, 7)]
    assert [(it["count"], it["down"]) for it in battle.fight["foes"]] == [(1000, 400)]


def test_splitting_and_reinforcing_stop_at_the_limit(start, monkeypatch):
    monkeypatch.setattr(fights, "MOST_FOE_ROWS", 2)
    battle = start(1000)
    battle.tap("foes/", tier="rabble")
    assert "at most 2 rows" in battle.tap(f"{battle.of('Goblin')}split/", 400).text
    battle.tap("foes/", 400, tier="rabble")


def test_the_queries_do_not_grow_with_the_heads(start, table):
    def queries(count):
        with CaptureQueriesContext(connection) as made:
            battle = start(count)
            battle.hit(list(battle.rows)[-1], "1")
            battle.pass_turn()
            battle.patch("", round=2)
            assert battle.page.status_code == 200
            seen(table)
        total = len(made)
        fights.delete(table.gm, Fight.objects.get())
        return total

    queries(2)
    assert queries(2) == queries(30) == queries(1000)


def test_the_released_foes_keep_their_heads_whatever_a_program_sends(start):
    battle, chance = start(), random.Random(12)
    battle.hit("Goblin 1", "2")
    goblins = battle.fight["foes"][0]
    for _change in range(12):
        count = chance.choice([2, 5, 40])
        down = chance.randint(0, count)
        gone = {"count": count, "down": down, "fled": chance.randint(0, count - down)}
        others = [goblins | {"name": "Wolf", "count": 1}] * chance.randint(0, 2)
        foes = [*others, goblins | gone | {"revealed": chance.random() < 0.5}]
        battle.patch("", foes=foes)
        heads = [it for name, it in battle.rows.items() if name.startswith("Goblin")]
        assert (battle.fight["foes"], battle.value("Goblin 1")) == (foes, 7)
        assert {key: sum(it[key] for it in heads) for key in gone} == gone


def test_a_campaign_sets_the_counters_and_fields_of_all_its_sheets(start, table):
    api = api_as(table.gm)
    api.patch(table.api(""), {"sheet_counters": ["Mana", "hp"], "sheet_fields": ["Class"]})
    late = create_character(table.gm, name="Late")
    sheets = {it["name"]: it for it in api.get(table.api("characters/")).json()["results"]}
    mana = {"name": "Mana", "value": 0, "maximum": None}
    assert sheets["Kariol"]["counters"] == [mana, HP]
    assert sheets["Late"]["free_fields"] == [{"name": "Class", "value": ""}]
    assert "data-offer" not in start().page.text
    counted = api.post(table.api(f"characters/{late.pk}/count/"), {"counter": "Mana", "step": "=6"})
    assert counted.json() == mana | {"value": 6}


def arrive(content):
    gm = Member.objects.get(campaign=import_campaign(io.BytesIO(content), new_user("newcomer")))
    return Battle(gm, gm.campaign.fights.get(outcome=""))


def test_a_fight_travels_in_the_campaign_file(start, table):
    battle = start()
    battle.tap(f"{battle.of('Goblin 1')}condition/", condition="poison", lasts=3)
    battle.patch("Noa", place=4)
    battle.pass_turn()
    battle.hit("Goblin 2", "5")
    file = exported(table.gm)
    there = arrive(file)
    assert timeless(exported(there.gm))["fights"] == timeless(file)["fights"]
    assert (list(there.rows), there.value("Goblin 2")) == (list(battle.rows), 4)
    assert there.rows["Goblin 2"]["creature"] == Creature.objects.get(campaign=there.gm.campaign).pk
    history.undo(there.gm, history.entries(there.gm).first())
    assert (there.value("Goblin 2"), there.rows["Kariol"]["acting"]) == (9, True)


def test_a_fight_that_runs_in_the_first_campaign_file_goes_on(db):
    first = (Path(__file__).parents[1] / "kept" / "1.json").read_bytes()
    (released,) = (it for it in json.loads(first)["fights"] if not it["outcome"])
    battle = arrive(first)
    heads = [it for it in battle.rows.values() if not it["character"]]
    assert sum(it["count"] for it in heads) == sum(it["count"] for it in released["foes"]) > 0
    assert battle.pass_turn()[0] == released["round"]
    assert (battle.fight["foes"], battle.fight["order"]) == (released["foes"], released["order"])


@pytest.mark.slow
def test_a_fight_from_before_the_upgrade_goes_on_with_its_order_and_its_undo(table):
    fight = fights.start(table.gm, foes=[{"name": "Guard", "tier": "routine", "count": 3, "revealed": True}])
    order = [{"name": "Guard", "value": 7}, {"name": "Noa", "value": 0}]
    # As the release recorded a change: with the foes alone.
    history.change(table.gm, fight, {"foes": [fight.foes[0] | {"down": 1}], "order": order})
    connection.check_constraints()
    call_command("migrate", "table", "0007", verbosity=0)
    call_command("migrate", verbosity=0)
    assert Fight.objects.get().combatants == []
    released, battle = history.entries(table.gm).first(), Battle(table.gm, fight)
    assert list(battle.rows)[:4] == ["Guard 1", "Guard 2", "Guard 3", "Noa"]
    assert (battle.pass_turn(), seen(table)["turn"]["name"]) == ((1, "Guard 2"), "Guard 2")
    history.undo(table.gm, released)
    assert [it["down"] for it in battle.rows.values()] == [0] * 5


def test_a_late_tap_on_a_head_that_is_gone_reaches_no_other(table):
    battle = Battle(table.gm, fights.start(table.gm))
    for remove in (lambda path: battle.tap(path, remove="yes"), lambda path: battle.undo()):
        battle.tap("foes/", tier="deadly")
        gone = battle.of("Deadly")
        remove(gone)
        battle.tap("foes/", tier="rabble")
        battle.tap(gone, 404, down="1")
