import pytest

from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from tests.api.calls import ENCOUNTER, GENERATE, HEBREW, make, ok, problems

FOUR = {"members": [{"count": 4}]}


@pytest.mark.parametrize("band", ["pathetic", "easy", "normal", "hard", "dangerous", "too_deadly"])
def test_each_suggestion_keeps_the_pins_and_is_rated_in_the_band(anyone, band):
    party = {"members": [{"count": 5, "exhaustion": "severe", "ranged": True}], "free_ranged_rounds": 2}
    foes, pinned = {"terrain_percent": 20, "penalty": 1}, [{"tier": "routine", "count": 2, "name": "Guard"}]
    asked = {"party": party, "foes": foes, "band": band, "pinned": pinned, "max_foes": 9, "seed": 4}
    answer = ok(anyone.post(GENERATE, asked))
    assert (len(answer["suggestions"]), answer["reason"]) == (5, None)
    assert ok(anyone.post(GENERATE, asked)) == answer
    for mix in answer["suggestions"]:
        rated = ok(anyone.post(ENCOUNTER, {"party": party, "foes": foes | {"members": mix["members"]}}))
        assert (rated["planned"], rated["now"]) == (mix["planned"], mix["now"])
        assert (rated["planned"]["band"], mix["members"][:1]) == (band, pinned)


def test_the_house_rule_for_exactly_75_decides(anyone):
    asked = {"party": FOUR, "band": "hard", "tiers": ["challenging"]}
    assert ok(anyone.post(GENERATE, asked))["suggestions"] == []
    [mix] = ok(anyone.post(GENERATE, asked | {"house_rules": {"exactly_75": "hard"}}))["suggestions"]
    assert mix["members"] == [{"tier": "challenging", "count": 3}]


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"tiers": ["rabble"], "max_foes": 5}, "too_weak"),
        ({"pinned": [{"tier": "epic"}]}, "pinned_too_strong"),
        ({"pinned": [{"tier": "rabble", "count": 1000}], "tiers": []}, "too_many_pinned"),
        ({"shape": "lone", "tiers": ["epic"]}, "too_strong"),
    ],
)
def test_an_impossible_request_is_told_why_and_what_works(anyone, asked, reason):
    asked = {"party": FOUR, "band": "hard"} | asked
    answer = ok(anyone.post(GENERATE, asked, headers={"Accept-Language": "he"}))
    assert (answer["suggestions"], answer["reason_code"]) == ([], reason)
    assert HEBREW.search(answer["reason"])
    assert answer["nearest"]
    for nearest in answer["nearest"]:
        assert ok(anyone.post(GENERATE, asked | nearest["change"]))["suggestions"]


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"max_foes": 201}, "max_foes"),
        ({"pinned": [{"tier": "rabble"}] * 201}, "pinned"),
        ({"foes": {"members": [{"tier": "rabble"}]}}, "foes.members"),
    ],
)
def test_a_request_past_the_limits_is_refused(anyone, asked, field):
    assert list(problems(anyone.post(GENERATE, {"party": FOUR, "band": "hard"} | asked))) == [field]


def test_an_encounter_draws_on_the_bestiary_around_its_pinned_foes(gm, table):
    imp = create_entry(Creature, table.gm, name="Imp", tier="rabble", tags=["אש"], ranged=True)
    create_entry(Creature, table.gm, name="Ember hound", tier="rabble", tags=["fire"])
    create_entry(Creature, table.gm, name="Bat", tier="rabble", ranged=True)
    create_entry(Creature, table.outsider, name="Their imp", tier="rabble", tags=["fire"], ranged=True)
    foes = [{"name": "Cultist", "tier": "challenging", "pinned": True}, {"tier": "epic"}]
    lair = make(gm, table.api("encounters/"), foes={"members": foes})

    [mix] = ok(gm.post(f"{lair}generate/", {"band": "hard", "tag": "Fire", "ranged": True}))["suggestions"]
    saved = ok(gm.patch(lair, {"foes": {"members": mix["members"]}}))
    assert [(it["name"], it["count"], it["creature"], it["pinned"]) for it in saved["foes"]["members"]] == [
        ("Cultist", 1, None, True),
        ("Imp", 2, imp.pk, False),
    ]
    assert saved["planned"] == mix["planned"]
