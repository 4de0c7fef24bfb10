import pytest

from campaign.characters.services import change_character
from tests.api.calls import ENCOUNTER, FIXES, codes, make, ok

TEMPLE = {
    "party": {
        "members": [{"count": 2, "exhaustion": it} for it in ("light", "medium")],
        "terrain_percent": 10,
    },
    "foes": {"members": [{"tier": "deadly"}, {"name": "guard", "tier": "routine", "count": 2}]},
}


def test_a_warning_offers_the_smallest_change_beside_the_other_ways_out(anyone):
    fixes = [it for it in ok(anyone.post(FIXES, TEMPLE))["fixes"] if it["warning"] == "too_deadly_fight"]
    assert [it["message"] for it in fixes] == [
        "One guard made rabble: Dangerous, 124.2%",
        "One guard fewer: Dangerous, 114.4%",
        "Make it a fight to avoid",
        "Make it a fight to survive",
    ]
    assert ok(anyone.post(ENCOUNTER, TEMPLE | fixes[0]["change"]))["now"]["percent"] == 124.2


@pytest.mark.parametrize(
    ("foes", "easier", "harder"),
    [
        ([{"tier": "epic"}], "Epic foe made deadly; one more challenging foe: Dangerous, 100.0%", None),
        (
            [{"tier": "rabble", "count": 9}],
            "Rabble foe, 3 fewer: Easy, 45.0%",
            "Rabble foe, 2 more: Hard, 82.5%",
        ),
        ([], None, None),
    ],
)
def test_a_step_says_what_it_changes(anyone, foes, easier, harder):
    answer = ok(anyone.post(FIXES, {"party": {"members": [{"count": 4}]}, "foes": {"members": foes}}))
    assert [answer[it] and answer[it]["message"] for it in ("easier", "harder")] == [easier, harder]


@pytest.mark.parametrize(
    "plan",
    [
        {"foes": {"members": [{"tier": "routine", "count": 5, "pinned": True}, {"tier": "rabble"}]}},
        {"foes": {"members": [{"tier": "epic"}]}, "purpose": "avoid"},
        {"foes": {"members": [{"tier": "routine", "count": 4}]}, "party": {"adjustment": 3}},
    ],
)
def test_each_fix_of_a_saved_encounter_gives_what_it_shows_and_can_be_undone(gm, table, plan):
    change_character(table.gm, table.noa, {"exhaustion": "severe"})
    address = make(gm, table.api("encounters/"), **plan)
    before, answer = ok(gm.get(address)), ok(gm.get(f"{address}fixes/"))
    assert sorted({it["warning"] for it in answer["fixes"]}) == codes(before)
    for fix in filter(None, [*answer["fixes"], answer["easier"], answer["harder"]]):
        after = ok(gm.patch(address, fix["change"]))
        assert all(after[key] == fix[key] for key in ("planned", "now", "warnings"))
        assert after["party"]["adjustment"] <= before["party"]["adjustment"]
        assert ok(gm.patch(address, fix["undo"])) == before
