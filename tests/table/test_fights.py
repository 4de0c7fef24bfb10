import pytest

from campaign.adventures.services import add_scene, create_adventure
from campaign.campaigns import history
from campaign.characters.services import change_character
from campaign.encounters.services import create_encounter
from campaign.table.models import Fight
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, bands, read, submit, text, warnings


class Screen:
    def __init__(self, table):
        self.table, self.client = table, pages_as(table.gm)

    def tap(self, path, status=204, **values):
        response = self.client.post(self.table.page(f"table/{path}"), values, headers=HTMX)
        assert response.status_code == status, response.content
        return response

    def start(self, **plan):
        self.encounter = create_encounter(self.table.gm, name="The bridge", **plan)
        self.tap("fights/start/", encounter=self.encounter.pk)

    def in_fight(self, path="", **values):
        return self.tap(f"fights/{Fight.objects.first().pk}/{path}", **values)

    def undo(self):
        entry = history.entries(self.table.gm).get(pk=history.latest(self.table.gm).id)
        history.undo(self.table.gm, entry)

    @property
    def page(self):
        return self.client.get(self.table.page("table/"))


@pytest.fixture
def screen(table):
    return Screen(table)


GUARDS = [{"name": "Guard", "tier": "routine", "count": 3}]


def conditions(character):
    return list(character.conditions.values_list("name", "rounds"))


def test_the_band_follows_both_sides_and_the_plan_stays(screen, table):
    screen.start(foes=GUARDS)
    plan = screen.encounter.plan()
    assert bands(screen.page) == ["normal"]
    screen.tap("everyone/", exhaustion="light")
    assert bands(screen.page) == ["normal", "hard"]
    screen.tap(f"characters/{table.noa.pk}/", collapsed="yes")
    assert bands(screen.page) == ["normal", "too_deadly"]
    screen.in_fight("mark/", down=0)
    screen.in_fight("mark/", fled=0)
    assert bands(screen.page) == ["normal", "normal"]
    screen.in_fight("foes/", tier="routine")
    assert bands(screen.page) == ["normal", "dangerous"]
    screen.encounter.refresh_from_db()
    assert screen.encounter.plan() == plan


def test_no_more_can_fall_than_there_are(screen):
    screen.start(foes=[{"tier": "epic"}])
    screen.in_fight("mark/", down=0)
    screen.in_fight("mark/", fled=0, status=400)
    screen.in_fight("mark/", back=0)
    assert Fight.objects.get().foes[0]["down"] == 0


def test_one_encounter_runs_at_a_time(screen):
    screen.start(foes=GUARDS)
    assert b"Another encounter is running" in screen.tap("fights/start/", 400).content


def test_an_unplanned_fight_starts_from_the_tier_buttons(screen):
    screen.tap("fights/start/")
    for _foe in range(2):
        screen.in_fight("foes/", tier="challenging")
    fight = Fight.objects.get()
    assert ([it["count"] for it in fight.foes], fight.planned_band, fight.start_band) == (
        [2],
        "",
        "dangerous",
    )
    assert bands(screen.page) == ["dangerous"]


def test_conditions_last_for_rounds_for_the_encounter_or_until_cleared(screen, table):
    screen.start(foes=GUARDS)
    for condition, lasts in (("partial_shock", 2), ("poison", "encounter"), ("curse", "")):
        screen.tap("everyone/", condition=condition, lasts=lasts)
    for _gm in range(2):
        screen.in_fight(round=2)
    assert conditions(table.noa) == [("Partial shock", 1), ("Poison", None), ("Curse", None)]
    screen.in_fight(round=3)
    assert conditions(table.noa) == [("Poison", None), ("Curse", None)]
    screen.undo()
    assert (Fight.objects.get().round, conditions(table.noa)[0]) == (2, ("Partial shock", 1))
    submit(screen.client, table.page(f"table/fights/{Fight.objects.get().pk}/end/"), {}, "outcome")
    assert conditions(table.noa) == [("Curse", None)]
    screen.tap("everyone/", clear="curse")
    assert conditions(table.kariol) == []


@pytest.mark.parametrize(
    ("hint", "shown"), [("Melted armour", "Melted armour"), ("", "No hint was written.")]
)
def test_a_fight_to_avoid_asks_for_its_hint(screen, hint, shown):
    screen.start(foes=[{"tier": "epic"}], purpose="avoid", hint=hint)
    assert shown in screen.page.text
    assert warnings(screen.page) == {"hint_not_given"}
    screen.in_fight(hint_given="yes")
    assert warnings(screen.page) == set()


def test_a_fight_to_survive_counts_down(screen):
    screen.start(foes=[{"tier": "epic"}], purpose="survive")
    screen.in_fight(last_round=2)
    told = []
    for next_round in (2, 3, 4):
        told.append(read(screen.page).one(data_countdown=True).text)
        screen.in_fight(round=next_round)
    assert told == ["2 rounds to hold out", "This is the last round", "They have held out"]


def test_the_list_is_ordered_by_hand(screen):
    screen.start(foes=GUARDS)
    named = [{"name": name} for name in ("Kariol", "Noa", "Guard")]
    for tap in (*named, {"name": "Torch", "value": 6}, {"earlier": 2}, {"less": 3}, {"remove": 0}):
        screen.in_fight("order/", **tap)
    assert [(it["name"], it["value"]) for it in Fight.objects.get().order] == [
        ("Guard", 0),
        ("Noa", 0),
        ("Torch", 5),
    ]


def test_the_end_is_recorded_with_exhaustion_and_treasure_and_can_be_undone(screen, table, book_items):
    ring = book_items["Fire-resistance ring"]
    encounter = create_encounter(table.gm, name="Rats", foes=[{"tier": "rabble"}])
    add_scene(
        table.gm, create_adventure(table.gm, name="Moss"), name="Stores", encounter=encounter, treasure=[ring]
    )
    screen.tap("fights/start/", encounter=encounter.pk)
    chosen = {
        "outcome": "won",
        "round": 3,
        f"exhaustion_{table.noa.pk}": "light",
        f"treasure_{ring.treasure.get().pk}": table.noa.pk,
    }
    submit(screen.client, table.page(f"table/fights/{Fight.objects.get().pk}/end/"), chosen, "outcome")
    table.noa.refresh_from_db()
    assert (table.noa.exhaustion, table.noa.inventory.get().item) == ("light", ring)
    past = text(screen.client.get(table.page("table/fights/")))
    assert (
        "3 rounds · Not counted toward exhaustion Planned Pathetic At the start Pathetic Outcome Victory"
        in past
    )
    screen.undo()
    table.noa.refresh_from_db()
    assert (Fight.objects.get().outcome, table.noa.exhaustion, table.noa.inventory.count()) == ("", "none", 0)


def test_players_see_only_the_foes_and_text_that_are_revealed(screen, table):
    def seen():
        return api_as(table.player).get(table.api("table/")).json()

    before = seen()
    screen.start(foes=[*GUARDS, {"name": "Assassin", "tier": "deadly"}])
    assert seen() == before
    screen.in_fight("mark/", reveal=0)
    screen.tap("stage/", shown_text="The bridge **sways**.")
    assert seen()["foes"] == [{"name": "Guard", "standing": 3, "down": 0, "fled": 0}]
    page = text(pages_as(table.player).get(table.page("table/")))
    assert "The bridge sways" in page
    assert "Assassin" not in page


def test_a_program_runs_an_encounter(table, book_items):
    api, ring = api_as(table.gm), book_items["Fire-resistance ring"]
    started = api.post(table.api("fights/"), {"foes": [{"tier": "routine", "count": 4}]}).json()
    assert (started["start_band"], started["outcome"]) == ("dangerous", None)
    url = table.api(f"fights/{started['id']}/")
    changed = api.patch(url, {"round": 2, "foes": [started["foes"][0] | {"down": 2}]}).json()
    assert (changed["now"]["percent"], changed["start_band"]) == (50, "dangerous")
    ending = {
        "outcome": "won",
        "tired": [{"character": table.noa.pk, "exhaustion": "light"}],
        "shares": [{"character": table.noa.pk, "item": ring.pk}],
    }
    ended = api.post(f"{url}end/", ending).json()
    assert (ended["outcome"], ended["round"], ended["now"]) == ("won", 2, None)
    assert table.noa.inventory.get().item == ring
    assert api.patch(url, {"round": 3}).status_code == 400
    assert api.get(table.api("fights/?running=yes")).json()["results"] == []


@pytest.mark.parametrize(("tap", "edge"), [("more", 99_999_999), ("less", -99_999_999)])
def test_a_counter_in_the_list_stops_at_its_limit(screen, tap, edge):
    screen.start(foes=GUARDS)
    screen.in_fight("order/", name="Gold", value=edge)
    screen.in_fight("order/", status=400, **{tap: 0})
    assert Fight.objects.get().order[0]["value"] == edge


def test_clearing_a_curse_from_everyone_clears_a_second_one_too(screen, table):
    for condition in ("curse", "curse", "poison"):
        screen.tap("everyone/", condition=condition)
    table.kariol.conditions.get(name="Curse").delete()
    table.noa.conditions.get(name="Curse").delete()
    assert read(screen.page).one(name="clear", value="curse")
    screen.tap("everyone/", clear="curse")
    assert conditions(table.kariol) == [("Poison", None)]


def test_the_history_tells_of_a_fights_new_name(screen, table):
    screen.start(foes=GUARDS)
    api_as(table.gm).patch(table.api(f"fights/{Fight.objects.get().pk}/"), {"name": "The ford"})
    assert history.latest(table.gm).lines == ["The ford: Edited: Name"]


def test_an_encounter_that_is_over_says_so_and_back_leads_to_the_table(screen, table):
    encounter = create_encounter(table.gm, name="The bridge", foes=GUARDS)
    screen.tap("stage/", scene=add_scene(table.gm, create_adventure(table.gm), encounter=encounter).pk)
    assert "Start: The bridge" in text(screen.page)
    screen.tap("fights/start/", encounter=encounter.pk)
    ending = table.page(f"table/fights/{Fight.objects.get().pk}/end/")
    submit(screen.client, ending, {}, having="outcome")
    assert "This scene's encounter is over Run it again" in text(screen.page)
    assert screen.client.get(ending).url == table.page("table/")
    assert "has ended" in text(screen.client.post(ending, {"outcome": "lost"}))


def test_the_table_leads_to_counters_until_a_sheet_has_one(screen, table):
    for character in (table.kariol, table.noa):
        change_character(table.gm, character, {"counters": []})
    assert "Give every sheet a counter" in text(screen.page)
    change_character(table.gm, table.noa, {"counters": [{"name": "HP", "value": 9, "maximum": 12}]})
    assert "Give every sheet a counter" not in text(screen.page)
    assert "HP 9 / 12" in text(screen.page)
