import pytest

from tests.api.calls import codes, id_of, make, ok, problems


def routine(count):
    return {"members": [{"tier": "routine", "count": count}]}


def bands(answer):
    return answer["planned"]["band"], answer["now"]["band"]


def acknowledged(answer):
    return {it["code"]: it["acknowledged"] for it in answer["warnings"]}


@pytest.fixture
def ambush(gm, table):
    """15 points against the party's 20."""
    return make(gm, table.api("encounters/"), name="Ambush", foes=routine(3))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"ally": True, "player": None}, ("normal", "normal")),
        ({"exhaustion": "light"}, ("normal", "hard")),
        ({"present": False}, ("normal", "too_deadly")),
        ({"retired": True}, ("too_deadly", "too_deadly")),
    ],
)
def test_it_follows_the_party_in_the_row_and_in_the_list(gm, table, sheet, ambush, change, expected):
    ok(gm.patch(sheet, change))
    answer = ok(gm.get(ambush))
    assert bands(answer) == expected
    assert ok(gm.get(table.api("encounters/")))["results"] == [answer]


def test_shock_does_not_change_power_and_harder_than_planned_names_who_is_tired(gm, sheet, ambush):
    make(gm, f"{sheet}conditions/", name="Partial shock")
    ok(gm.patch(sheet, {"exhaustion": "light"}))
    answer = ok(gm.get(ambush))
    assert answer["now"]["party_power"] == 19
    assert "Kariol" in {it["code"]: it["message"] for it in answer["warnings"]}["harder_than_planned"]


def test_a_party_of_its_own_stands_until_it_is_set_to_null(gm, ambush):
    assert ok(gm.patch(ambush, {"party": {"members": [{"count": 6}]}}))["now"]["party_power"] == 60
    assert ok(gm.patch(ambush, {"party": {"penalty": 1}}))["now"]["party_power"] == 54
    assert ok(gm.patch(ambush, {"party": {"members": None}}))["now"]["party_power"] == 18


def test_a_patch_cannot_give_both_sides_free_rounds(gm, ambush):
    ok(gm.patch(ambush, {"party": {"free_ranged_rounds": 1}}))
    assert "foes.free_ranged_rounds" in problems(gm.patch(ambush, {"foes": {"free_ranged_rounds": 1}}))


def test_a_foe_from_the_bestiary_can_take_another_tier_and_outlives_its_entry(gm, table, ambush):
    troll = make(gm, table.api("creatures/"), name="Troll", tier="deadly")
    members = [{"creature": id_of(troll)}, {"creature": id_of(troll), "tier": "rabble"}]
    ok(gm.patch(ambush, {"foes": {"members": members}}))
    assert gm.delete(troll).status_code == 204
    answer = ok(gm.get(ambush))
    assert (answer["now"]["foe_power"], answer["foes"]["members"][0]["name"]) == (33, "Troll")


class TestAcknowledging:
    @pytest.fixture
    def read(self, gm, ambush):
        return ok(gm.patch(ambush, {"foes": routine(4), "acknowledged": ["deaths_possible"]}))

    def test_it_holds_while_the_band_does(self, gm, ambush, read):
        assert acknowledged(ok(gm.patch(ambush, {"foes": routine(5)}))) == {"deaths_possible": True}

    def test_the_warning_returns_once_the_band_has_moved(self, gm, ambush, read):
        ok(gm.patch(ambush, {"foes": routine(3)}))
        assert acknowledged(ok(gm.patch(ambush, {"foes": routine(4)}))) == {"deaths_possible": False}

    def test_it_can_be_taken_back(self, gm, ambush, read):
        assert acknowledged(ok(gm.patch(ambush, {"acknowledged": []}))) == {"deaths_possible": False}

    def test_an_answer_sent_back_with_more_foes_lets_it_lapse(self, gm, ambush, read):
        answer = ok(gm.patch(ambush, read | {"foes": routine(9)}))
        assert (codes(answer), answer["acknowledged"]) == (["too_deadly_fight"], [])

    def test_a_warning_that_was_mended_is_no_longer_listed(self, gm, ambush):
        ok(gm.patch(ambush, {"foes": {"adjustment": 1}, "acknowledged": ["hard_outside_milestone"]}))
        assert ok(gm.patch(ambush, {"role": "milestone"}))["acknowledged"] == []

    def test_a_warning_that_is_not_there_is_refused_and_the_rest_is_not_saved(self, gm, table, ambush):
        before, body = ok(gm.get(table.api("encounters/"))), {"name": "Other", "acknowledged": ["needs_hint"]}
        for response in (gm.patch(ambush, body), gm.post(table.api("encounters/"), body)):
            assert list(problems(response)) == ["acknowledged"]
        assert ok(gm.get(table.api("encounters/"))) == before
