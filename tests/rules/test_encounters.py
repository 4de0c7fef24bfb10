from fractions import Fraction

import pytest

from rules import Encounter, HouseRules, Member, Side, Tier, assess, band_of, ratio_percent
from tests.rules.kit import at_percent, codes

FOUR = Side([Member(count=4)])


def foe_power(*members, **conditions):
    return assess(Encounter(FOUR, Side(members, **conditions))).now.foes.total


class TestPower:
    def test_foes_go_by_tier(self):
        points = {"rabble": 3, "routine": 5, "challenging": 10, "deadly": 30, "epic": 80}
        assert {tier: foe_power(Member(tier)) for tier in Tier} == points

    @pytest.mark.parametrize(("rounds", "gain"), [(0, 0), (1, 2), (2, 3), (3, 4), (20, 21)])
    def test_free_rounds_add_to_each_ranged_head_alone(self, rounds, gain):
        archers, brute = Member("routine", 2, ranged=True), Member("routine")
        assert foe_power(archers, brute, free_ranged_rounds=rounds) == 15 + 2 * gain

    def test_each_head_loses_the_penalty_and_its_own_exhaustion(self):
        assert foe_power(Member("challenging", 2, exhaustion="severe"), Member("routine"), penalty=2) == 13

    def test_a_head_stops_at_0_only_after_its_free_rounds(self):
        assert (
            foe_power(Member("rabble", ranged=True), Member("rabble"), free_ranged_rounds=1, penalty=4) == 1
        )

    def test_terrain_comes_off_the_sum_and_the_adjustment_after_it(self):
        assert foe_power(Member("rabble", 3), penalty=1, terrain_percent=10, adjustment=2) == Fraction(74, 10)

    def test_a_side_is_never_below_0(self):
        assert foe_power(Member("rabble"), adjustment=-50) == 0

    def test_the_house_exhaustion_penalties_never_change_power(self):
        encounter = Encounter(Side([Member(exhaustion="light")]), Side())
        assert assess(encounter, HouseRules(exhaustion_penalties=[9, 9, 9])).now.party.total == 9

    def test_planned_is_the_whole_party_fresh_against_the_same_foes(self):
        party = Side([Member(exhaustion="severe"), Member(present=False)], penalty=1)
        result = assess(Encounter(party, Side([Member("routine", exhaustion="light")])))
        assert [(it.party.total, it.foes.total) for it in (result.planned, result.now)] == [(18, 4), (6, 4)]


class TestBands:
    @pytest.mark.parametrize(
        ("percent", "band", "shown"),
        [
            ("0", "pathetic", "0.0"),
            ("32.96", "pathetic", "32.9"),
            ("33", "easy", "33.0"),
            ("50", "easy", "50.0"),
            ("50.01", "normal", "50.1"),
            ("62.46", "normal", "62.5"),
            ("75", "normal", "75.0"),
            ("75.01", "hard", "75.1"),
            ("90", "hard", "90.0"),
            ("90.04", "dangerous", "90.1"),
            ("125", "dangerous", "125.0"),
            ("125.04", "too_deadly", "125.1"),
        ],
    )
    def test_the_exact_value_decides_and_the_shown_one_crosses_no_edge(self, percent, band, shown):
        ratio = Fraction(percent) / 100
        assert (band_of(ratio), str(ratio_percent(ratio))) == (band, shown)

    def test_a_house_can_call_exactly_75_hard(self):
        house, under = HouseRules(exactly_75="hard"), Fraction("0.7499")
        assert (band_of(Fraction(3, 4), house), band_of(under, house)) == ("hard", "normal")
        assert str(ratio_percent(under, house)) == "74.9"

    def test_only_exactly_75_is_on_the_border(self):
        assert [percent for percent in range(130) if at_percent(percent).now.on_border] == [75]

    @pytest.mark.parametrize(
        ("percent", "left"), [(30, 2), (33, 17), (75, 0), (76, 14), (125, 0), (126, None)]
    )
    def test_points_left_before_the_next_band(self, percent, left):
        assert at_percent(percent).now.points_left == left

    def test_no_foes_give_no_band_whatever_their_adjustment(self):
        now = assess(Encounter(FOUR, Side(adjustment=30))).now
        assert (now.ratio, now.percent, now.band) == (None, None, None)

    def test_a_party_of_no_power_gives_no_band(self):
        result = at_percent(30, Side([Member()], penalty=10))
        assert (result.now.percent, result.band, codes(result)) == (None, None, [])

    def test_foes_worth_nothing_are_still_foes(self):
        assert at_percent(0).band == "pathetic"


class TestWarnings:
    @pytest.mark.parametrize(
        ("percent", "plan", "expected"),
        [
            (32, {}, ["may_not_count"]),
            (40, {}, []),
            (75, {}, []),
            (80, {}, ["hard_outside_milestone"]),
            (80, {"role": "milestone"}, []),
            (125, {"purpose": "avoid"}, ["deaths_possible"]),
            (126, {"hint": "Bones", "way_out": "A door"}, ["too_deadly_fight"]),
            (126, {"purpose": "avoid", "hint": " ", "way_out": "\n"}, ["needs_hint", "needs_way_around"]),
            (126, {"purpose": "avoid", "hint": "Bones"}, ["needs_way_around"]),
            (126, {"purpose": "avoid", "way_out": "A door"}, ["needs_hint"]),
            (126, {"purpose": "survive"}, ["needs_end_condition"]),
            (126, {"purpose": "survive", "way_out": "Dawn"}, []),
            (126, {"purpose": "provoked"}, ["provoked"]),
        ],
    )
    def test_each_band_and_purpose_gets_its_own(self, percent, plan, expected):
        assert codes(at_percent(percent, **plan)) == expected

    def test_deaths_are_warned_of_more_strongly_outside_a_finale(self):
        roles = ("ordinary", "milestone", "finale", "fight_for_life")
        severities = [at_percent(100, role=role).warnings[0].severity for role in roles]
        assert severities == ["danger", "danger", "caution", "caution"]

    def test_they_go_by_the_more_dangerous_of_planned_and_now(self):
        assert codes(at_percent(32, Side([Member(count=10, exhaustion="light")]))) == ["harder_than_planned"]

    def test_tiredness_within_the_band_is_not_harder_than_planned(self):
        assert codes(at_percent(60, Side([Member(count=10, exhaustion="light")]))) == []

    @pytest.mark.parametrize(("adjustment", "expected"), [(1, ["safety_margin"]), (-1, [])])
    def test_only_raising_the_party_prices_its_safety_margin(self, adjustment, expected):
        assert codes(at_percent(60, Side([Member(count=10)], adjustment=adjustment))) == expected
