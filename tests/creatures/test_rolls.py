import pytest

from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.table.models import CreatureRoll
from campaign.table.services import fights
from tests.conftest import api_as, pages_as
from tests.creatures.test_cards import buttons
from tests.pages import problems, text

WATCH = {"kind": "skill_check", "attributes": ["wisdom"], "skill": "Watching"}


@pytest.fixture
def guard(table):
    return create_entry(
        Creature,
        table.gm,
        name="Guard",
        tier="routine",
        notes="Easily bribed",
        attributes={"wisdom": 11, "dexterity": 8},
        skills={"Watching": 2},
    )


def rating(table, creature, check=WATCH, **more):
    url = table.api(f"creatures/{creature.pk}/rating/")
    return api_as(table.gm).post(url, {"check": check, **more}).json()


def start(table, guard, **plan):
    foes = [{"creature": guard.pk, "name": "Guard", "tier": "routine", "count": 2, "exhaustion": "light"}]
    fight = fights.start(table.gm, create_encounter(table.gm, foes=foes, **plan))
    rows = api_as(table.gm).get(table.api(f"fights/{fight.pk}/combatants/")).json()["results"]
    return fight, [it["id"] for it in rows if not it["character"]]


def test_a_creature_is_rated_like_a_character(table, guard):
    assert rating(table, guard)["rating"] == 15
    assert rating(table, guard, WATCH | {"skill": "athletics"})["rating"] == 7
    assert rating(table, guard, {"kind": "save", "attributes": ["wisdom", "dexterity"]})["rating"] == 9


def test_in_a_fight_it_has_its_sides_penalty_and_a_head_has_its_own_conditions(table, guard):
    fight, (first, second) = start(table, guard, foes_penalty=2)
    shock = {"condition": "partial_shock"}
    pages_as(table.gm).post(table.page(f"table/fights/{fight.pk}/combatants/{second}/condition/"), shock)
    assert [rating(table, guard, combatant=it)["rating"] for it in (None, first, second)] == [13, 12, 8]
    bystander = create_entry(Creature, table.gm, name="Cook", tier="rabble", attributes={"wisdom": 10})
    assert rating(table, bystander, {"kind": "save", "attributes": ["wisdom"]})["rating"] == 10
    fights.end(table.gm, fight, outcome="won")
    assert rating(table, guard)["rating"] == 15


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"check": {"kind": "save", "attributes": ["luck"]}}, "has no score in Luck"),
        ({"total": 21}, "cannot total"),
        ({"dice": "2d10+1"}, "cannot follow"),
        ({"combatant": 5}, "no such entry"),
    ],
)
def test_a_wrong_roll_names_its_cause_and_logs_nothing(table, guard, wrong, cause):
    body = {"check": WATCH, "dice": "2d10"} | wrong
    answer = api_as(table.gm).post(table.api(f"creatures/{guard.pk}/rolls/"), body)
    assert (answer.status_code, cause in answer.content.decode()) == (400, True)
    assert not CreatureRoll.objects.exists()


def test_its_roll_is_the_gms_until_shown_and_never_tells_which_head(table, guard):
    _fight, (_first, second) = start(table, guard)
    body = {"check": WATCH, "dice": "2d10", "total": 13, "combatant": second}
    made = api_as(table.gm).post(table.api(f"creatures/{guard.pk}/rolls/"), body).json()
    assert (made["creature_name"], made["rating"], made["success"]) == ("Guard 2", 14, True)
    assert [it["decisive"] for it in made["lines"]] == [False, True, False]
    player, url = api_as(table.player), table.api(f"creature-rolls/{made['id']}/")
    assert (player.get(url).status_code, player.patch(url, {"private": False}).status_code) == (404, 404)
    assert "Guard" not in text(pages_as(table.player).get(table.page("table/rolls/")))

    pages_as(table.gm).post(table.page(f"table/creature-rolls/{made['id']}/show/"))
    assert player.get(url).json() == made | {"creature_name": "Guard", "lines": [], "private": False}
    in_hebrew = text(pages_as(table.player, accept_language="he").get(table.page("table/rolls/")))
    assert "Guard · בדיקת כשרון: חוכמה, Watching" in in_hebrew


def test_the_table_shows_the_acting_foes_card_and_rolls_from_it(table, guard):
    _fight, (_first, second) = start(table, guard)
    gm = pages_as(table.gm)
    assert "Guard 1 Routine" in text(gm.get(table.page("table/")))
    assert "Easily bribed" in text(gm.get(table.page("table/")))
    address = buttons(gm.get(table.page("table/"), {"card": second, "open": "all"}), "dice")["2d10"]
    gm.post(address, {"dice": "2d10"})
    roll = CreatureRoll.objects.get()
    assert (roll.number, roll.breakdown["rating"], roll.total, roll.private) == (2, 10, sum(roll.faces), True)


def test_its_page_rates_any_roll_and_makes_it_without_scripts(table, guard):
    gm, query = pages_as(table.gm), "kind=skill_check&attribute=wisdom&skill=Watching&dice=d20"
    assert gm.get(f"{guard.get_absolute_url()}?{query}").context["shown"].rating.value == 15
    assert "no score in Luck" in problems(gm.get(f"{guard.get_absolute_url()}?attribute=luck"))
    page = gm.post(table.page(f"table/creatures/{guard.pk}/roll/?{query}"), {"total": 16}, follow=True)
    assert "16 against 15 Failure" in text(page)
