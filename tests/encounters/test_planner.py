from dataclasses import asdict

import pytest

from campaign.catalogues.services import create_entry
from campaign.characters.services import create_character
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.encounters.plans import Plan
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, bands, form_values, keep, problems, read, row, send, text, warnings


class Planner:
    """An open tab, which keeps its fields and takes back `seen` as the page's script does."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.values = form_values(client.get(url), "seen")

    def type(self, typed):
        self.values |= typed
        response = send(self.client, self.url, self.values, headers=HTMX)
        self.values["seen"] = read(response).one(id="seen").attrs["value"]
        return response

    def reload(self):
        return self.client.get(self.url)


@pytest.fixture
def planner(table):
    """An empty encounter, for a party of four."""
    create_character(table.gm, name="Dana", ranged=True)
    create_character(table.gm, name="Hound", ally=True)
    create_character(table.gm, name="Old Itai", retired=True)
    gm = pages_as(table.gm)
    return Planner(gm, gm.post(table.page("encounters/")).url)


def foes(count, tier="challenging", index=0, **more):
    return row("foes", index, **{"name": "", "tier": tier, "count": count} | more)


def test_each_foe_is_saved_and_raises_the_band(planner):
    seen = [bands(planner.type(foes(count)))[0] for count in range(1, 7)]
    assert seen == ["pathetic", "easy", "normal", "dangerous", "dangerous", "too_deadly"]
    assert bands(planner.reload()) == ["too_deadly"]


def test_an_ordinary_fight_shows_the_points_left_and_no_warning(planner):
    response = planner.type(foes(5, "routine"))
    assert not warnings(response)
    for shown in ("62.5%", "5 points left before “Hard”", "25 against 40", "safety margin"):
        assert shown in text(response)
    assert not read(response).all(name="foes-0-count")


def test_a_bestiary_foe_can_take_another_tier_and_be_removed(table, planner):
    worm = create_entry(Creature, table.gm, name="Worm", tier="rabble")
    planner.type(foes(1, "deadly", name="Worm", creature=worm.pk) | foes(1, index=3))
    assert list(Encounter.objects.get().foes.values_list("creature", "tier")) == [
        (worm.pk, "deadly"),
        (None, "challenging"),
    ]
    assert "30 against 40" in text(planner.type(dict.fromkeys(foes(1, index=3))))


@pytest.mark.parametrize(
    ("typed", "powers"),
    [
        ({"party_free_ranged_rounds": "3"}, "30 against 44"),
        ({"foes_free_ranged_rounds": "1", "foes-0-ranged": "on"}, "36 against 40"),
        ({"party_penalty": "2", "foes_penalty": "1"}, "27 against 32"),
        ({"party_terrain_percent": "30%", "foes_terrain_percent": "15"}, "25.5 against 28"),
        ({"foes_adjustment": "4-", "foes_adjustment_reason": "Asleep"}, "26 against 40"),
        ({"foes-0-exhaustion": "severe"}, "21 against 40"),
    ],
)
def test_outside_conditions_weigh_on_either_side(planner, typed, powers):
    assert powers in text(planner.type(foes(3) | typed))
    assert powers in text(planner.reload())


def test_a_tired_character_shows_everywhere_at_once(table, planner):
    planner.type(foes(3))
    pages_as(table.player).post(f"{table.kariol.get_absolute_url()}state/", {"exhaustion": "medium"})
    assert bands(planner.reload()) == ["normal", "hard"]
    assert "Exhausted: Kariol" in text(planner.reload())
    for page in ("party/", "encounters/"):
        assert "Normal 75.0% Now Hard 78.9%" in text(planner.client.get(table.page(page), headers=HTMX))
    [listed] = api_as(table.gm).get(table.api("encounters/")).json()["results"]
    assert (listed["planned"]["band"], listed["now"]["band"]) == ("normal", "hard")


def test_a_party_that_is_all_away_has_no_band_now(table, planner):
    table.campaign.characters.update(present=False)
    response = planner.type(foes(3))
    assert bands(response) == ["normal", ""]
    assert warnings(response) == {"harder_than_planned"}


def test_a_deadly_encounter_becomes_fair_with_a_hint_and_a_way_around(planner):
    assert warnings(planner.type(foes(1, "epic"))) == {"too_deadly_fight"}
    assert warnings(planner.type({"purpose": "avoid"})) == {"needs_hint", "needs_way_around"}
    assert warnings(planner.type({"hint": "Bones", "way_out": "A tunnel"})) == set()


def test_an_acknowledged_warning_returns_when_the_band_changes(table, planner):
    planner.type(foes(4))
    planner.client.post(f"{planner.url}acknowledge/", {"acknowledge": "deaths_possible"})
    assert warnings(planner.type(foes(5))) == set()
    assert warnings(planner.type(foes(6))) == {"too_deadly_fight"}
    assert warnings(planner.type(foes(5))) == {"deaths_possible"}


def test_an_acknowledged_warning_returns_when_the_party_tires_into_another_band(table, planner):
    planner.type(foes(3) | {"party_adjustment": "1"})
    planner.client.post(f"{planner.url}acknowledge/", {"acknowledge": "safety_margin"})
    assert warnings(planner.reload()) == set()
    table.campaign.characters.update(exhaustion="light")
    assert "safety_margin" in warnings(planner.reload())


def test_two_tabs_keep_each_others_changes_to_different_fields(planner):
    other = Planner(planner.client, planner.url)
    planner.type(foes(3))
    for hint in ("Bones", "Bones and ash"):
        assert not problems(other.type({"hint": hint}))
    encounter = Encounter.objects.get()
    assert (encounter.hint, encounter.foes.get().count) == ("Bones and ash", 3)


def test_a_change_to_the_same_field_waits_for_a_decision(planner):
    other = Planner(planner.client, planner.url)
    planner.type({"name": "The bridge"})
    for name in ("The ford", "The ford at dusk"):
        refused = other.type({"name": name})
        assert f"Your version {name} Their version The bridge" in problems(refused)
    assert Encounter.objects.get().name == "The bridge"
    other.type(keep(refused, "mine"))
    assert Encounter.objects.get().name == "The ford at dusk"


def test_two_tabs_cannot_give_both_sides_free_rounds(planner):
    other = Planner(planner.client, planner.url)
    planner.type({"party_free_ranged_rounds": "1"})
    assert "Only one side" in problems(other.type({"foes_free_ranged_rounds": "1"}))
    assert Encounter.objects.get().foes_free_ranged_rounds == 0


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (foes(""), "Foes, row 1, How many : This field is required"),
        (foes("1001"), "How many : 1001 is out of range"),
        (foes(1, "huge"), "Tier : “huge”"),
        ({"name": " "}, "Encounter name"),
        ({"party_terrain_percent": "60"}, "The party, Terrain damage, in percent"),
        ({"foes_penalty": "-1"}, "Foes, Penalty to rolls"),
        ({"foes_adjustment": "10000"}, "Foes, Your adjustment"),
        ({"party_free_ranged_rounds": "1", "foes_free_ranged_rounds": "1"}, "Only one side"),
    ],
)
def test_a_mistake_saves_nothing_until_it_is_mended(planner, typed, message):
    mended = {name: planner.values.get(name) for name in typed}
    assert message in problems(planner.type(typed | {"hint": "Bones"}))
    assert Encounter.objects.get().hint == ""
    assert not problems(planner.type(mended))
    assert Encounter.objects.get().hint == "Bones"


def test_a_mistake_in_the_generator_is_told_and_the_plan_is_still_saved(planner):
    response = planner.type(foes(3) | {"draw-band": "hard", "draw-max_foes": 201})
    assert "1 to 200" in read(response).one(id="mixes").text
    assert not problems(response)
    assert bands(planner.reload()) == ["normal"]


def test_nothing_is_proposed_over_rows_that_could_not_be_saved(planner):
    assert read(planner.type(foes(9) | {"draw-band": "hard"})).all(data_apply=True)
    assert not read(planner.type(foes("many"))).all(data_apply=True)


def test_a_refresh_keeps_the_mixes(planner):
    asked = {"draw-band": "hard", "draw-seed": 5, "draw-max_foes": 9}
    answers = [planner.type(asked), planner.client.get(planner.url, asked, headers=HTMX)]
    typed, refreshed = ([it.text for it in read(answer).all(data_mix=True)] for answer in answers)
    assert typed == refreshed
    assert len(set(typed)) == 5


@pytest.mark.parametrize("fate", ["retired", "deleted"])
def test_a_foe_outlives_its_creature_and_keeps_the_link_while_there_is_one(table, planner, fate):
    worm = create_entry(Creature, table.gm, name="Worm", tier="deadly")
    planner.type(foes(1, "deadly", name="Worm", creature=worm.pk))
    if fate == "retired":
        table.campaign.creatures.update(retired=True)
    else:
        table.campaign.creatures.all().delete()
    assert not problems(planner.type({"foes-0-count": "2"}))
    kept = Encounter.objects.get().foes.values_list("name", "tier", "count", "creature").get()
    assert kept == ("Worm", "deadly", 2, worm.pk if fate == "retired" else None)


def test_a_plan_has_every_column_of_an_encounter_with_the_same_default():
    columns = {it.name: it.get_default() for it in Encounter._meta.fields if not it.is_relation}
    del columns["id"], columns["acknowledged"]
    assert asdict(Plan()) == columns | {"foes": ()}
