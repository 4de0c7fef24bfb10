from dataclasses import replace

import pytest

from rules import READY_MADE, Attribute, Character, Check, Dice, Modifier, armour_bonus
from rules.modifiers import NEW_CURSE, NEW_POISON, PARTIAL_SHOCK
from tests.rules.kit import (
    ACID_RING,
    ATHLETICS_RING,
    CHARM,
    CLIMB,
    D3_12,
    LOCK,
    NECKLACE,
    SHOCK,
    SPIT,
    codes,
    kariol,
    rating,
)

TRAP = Check("attribute_check", ["dexterity", "wisdom"])


def decisive(character, total, check=SPIT, **house):
    return [line.source for line in rating(character, check, D3_12, total, **house).lines if line.decisive]


class TestBaseAndSkill:
    def test_a_roll_succeeds_at_or_below_the_rating(self):
        assert [rating(kariol(), total=total).success for total in (22, 23, 24)] == [True, True, False]

    def test_there_is_no_chance_without_dice_and_no_verdict_without_a_total(self):
        assert (rating(kariol()).chance, rating(kariol()).success) == (None, None)

    def test_an_average_rounds_down_or_by_house_rule_up(self):
        assert rating(kariol(), TRAP).value == 14
        assert rating(kariol(), TRAP, average_rounding="up").value == 15
        assert rating(kariol(), LOCK, average_rounding="up").value == 17

    def test_only_the_relevant_skill_adds_twice_its_rank(self):
        assert rating(kariol(skills={"athletics": 10, "stealth": 5})).value == 37

    def test_a_rating_is_never_clamped(self):
        assert rating(kariol(Modifier("doom", -99))).value == -76
        assert rating(kariol(Modifier("boon", 99))).value == 122

    @pytest.mark.parametrize("skills", [{}, {"athletics": 0}])
    def test_a_skill_check_without_the_skill_is_crude_and_a_save_is_not(self, skills):
        assert [rating(kariol(skills=skills), check).value for check in (CLIMB, SPIT)] == [13, 17]

    def test_by_house_rule_a_save_is_crude_when_it_names_a_missing_skill(self):
        saves = (SPIT, Check("save", ["dexterity"]))
        assert [rating(kariol(skills={}), it, crude_on_saves=True).value for it in saves] == [13, 17]

    @pytest.mark.parametrize("skills", [{}, {"athletics": 3}])
    def test_an_attribute_check_ignores_a_skill(self, skills):
        assert rating(kariol(ATHLETICS_RING, skills=skills), replace(LOCK, skill="athletics")).value == 17


class TestLuck:
    @pytest.mark.parametrize(
        ("house", "values"),
        [
            ({}, [21, 23, 17]),
            ({"luck_applies": "all"}, [21, 21, 15]),
            ({"luck_applies": "off"}, [23, 23, 17]),
        ],
    )
    def test_it_applies_to_saves_unless_the_house_says_otherwise(self, house, values):
        assert [rating(kariol(luck_modifier=-2), it, **house).value for it in (SPIT, CLIMB, LOCK)] == values

    def test_it_and_the_situational_modifier_are_outside_the_cap(self):
        assert rating(kariol(NECKLACE, ACID_RING, luck_modifier=1), replace(SPIT, situational=3)).value == 31

    def test_the_gm_can_leave_it_out_of_one_roll(self):
        assert rating(kariol(luck_modifier=2), replace(SPIT, luck=False)).value == 23


class TestModifiers:
    @pytest.mark.parametrize(
        ("filters", "applies"),
        [
            ({}, True),
            ({"rolls": ["save", "skill_check"]}, True),
            ({"rolls": ["skill_check"]}, False),
            ({"attributes": ["wisdom"]}, False),
            ({"skills": ["stealth"]}, False),
            ({"tags": ["fire", "acid"], "attributes": ["dexterity"]}, True),
            ({"tags": ["fire"], "attributes": ["dexterity"]}, False),
        ],
    )
    def test_every_filter_that_is_not_empty_must_share_a_value_with_the_roll(self, filters, applies):
        assert rating(kariol(Modifier("ring", 1, **filters))).value == 23 + applies

    def test_an_attribute_filter_matches_either_half_of_an_average(self):
        assert rating(kariol(Modifier("hat", 2, attributes=["wisdom"])), TRAP).value == 16

    def test_a_modifier_is_general_when_it_filters_only_on_the_kind_of_roll(self):
        gloves = Modifier("gloves", 1, attributes=["strength"])
        assert [it for it in (CHARM, NECKLACE, ACID_RING, ATHLETICS_RING, gloves) if it.general] == [
            CHARM,
            NECKLACE,
        ]

    def test_a_bonus_that_loses_stays_in_the_breakdown_with_what_beat_it(self):
        [beaten] = [line for line in rating(kariol(CHARM, NECKLACE)).lines if not line.applied]
        assert (beaten.source, beaten.value, beaten.beaten_by) == ("charm", 1, NECKLACE)

    def test_one_item_can_give_both_the_general_and_the_specific_bonus(self):
        assert rating(kariol(CHARM, Modifier("charm", 2, tags=["acid"]))).value == 26

    def test_armour_is_outside_the_cap(self):
        assert armour_bonus(1, [1, 2]) == 4

    @pytest.mark.parametrize("cap", [True, False])
    def test_penalties_add_up_and_one_source_counts_once_at_its_worst(self, cap):
        curse = [Modifier("curse", -2), Modifier("curse", -3, tags=["acid"])]
        assert rating(kariol(*curse, SHOCK), bonus_cap=cap).value == 16

    def test_a_source_id_tells_apart_two_sources_of_one_name(self):
        assert rating(kariol(*(Modifier("ring", -2, source_id=it) for it in "ab"))).value == 19

    @pytest.mark.parametrize(
        ("house", "values"),
        [({}, [17, 16, 15, 14]), ({"exhaustion_penalties": [0, 5, 20]}, [17, 17, 12, -3])],
    )
    def test_exhaustion_costs_every_roll(self, house, values):
        levels = ("none", "light", "medium", "severe")
        assert [rating(kariol(exhaustion=it), LOCK, **house).value for it in levels] == values

    @pytest.mark.parametrize(
        ("condition", "values"), [(PARTIAL_SHOCK, [19, 19]), (NEW_CURSE, [21, 23]), (NEW_POISON, [21, 23])]
    )
    def test_shock_costs_all_rolls_and_a_new_curse_or_poison_only_saves(self, condition, values):
        assert [rating(kariol(condition), check).value for check in (SPIT, CLIMB)] == values


class TestDecisiveLines:
    def test_athletics_saves_kariol_when_he_rolls_19(self):
        assert decisive(kariol(), 19) == ["athletics"]

    def test_the_base_is_never_decisive_and_losing_a_skill_brings_in_no_crude_roll(self):
        assert decisive(kariol(), 17, CLIMB) == []

    def test_a_beaten_bonus_steps_in_for_the_one_taken_away(self):
        assert decisive(kariol(CHARM, NECKLACE), 24) == ["athletics"]
        assert decisive(kariol(CHARM, NECKLACE), 25) == ["athletics", "necklace"]

    def test_neither_of_two_equal_bonuses_is_decisive(self):
        assert decisive(kariol(ACID_RING, ATHLETICS_RING), 25) == ["athletics"]

    def test_a_penalty_is_decisive_in_a_failure(self):
        assert decisive(kariol(SHOCK, exhaustion="light"), 19) == ["shock", "exhaustion"]
        assert decisive(kariol(SHOCK, exhaustion="light"), 20) == ["shock"]
        assert decisive(kariol(skills={}), 17, CLIMB) == ["crude"]

    def test_a_source_is_taken_away_whole(self):
        assert decisive(kariol(SHOCK, SHOCK), 23) == ["shock"]


class TestWarnings:
    def test_a_chance_of_0_cannot_succeed_on_any_kind_of_roll(self):
        assert [codes(rating(kariol(Modifier("doom", -21)), it, D3_12)) for it in (SPIT, LOCK)] == [
            ["cannot_succeed"]
        ] * 2

    @pytest.mark.parametrize(
        ("kind", "score", "expected"),
        [("save", 4, ["long_odds"]), ("save", 5, []), ("attribute_check", 4, [])],
    )
    def test_long_odds_are_a_save_below_5_percent(self, kind, score, expected):
        assert codes(rating(Character({"luck": score}), Check(kind, ["luck"]), Dice(1, 100))) == expected

    def test_a_crude_save_is_warned_of_and_a_crude_skill_check_is_not(self):
        assert codes(rating(kariol(skills={}), crude_on_saves=True)) == ["crude_on_save"]
        assert codes(rating(kariol(skills={}), CLIMB, crude_on_saves=True)) == []

    def test_stacking_is_warned_of_only_where_the_cap_would_have_mattered(self):
        assert codes(rating(kariol(CHARM, NECKLACE), bonus_cap=False)) == ["bonuses_stacking"]
        assert codes(rating(kariol(CHARM, ACID_RING), bonus_cap=False)) == []

    def test_our_own_advice_is_told_apart_from_the_books(self):
        warnings = rating(kariol(skills={}), SPIT, Dice(5, 12), crude_on_saves=True).warnings
        assert {it.code: it.from_book for it in warnings} == {"long_odds": False, "crude_on_save": True}


def test_every_attribute_has_a_ready_made_check_and_a_trap_takes_an_average():
    assert {name for check in READY_MADE.values() for name in check.attributes} == set(Attribute)
    assert READY_MADE["find_trap"] == TRAP
    assert READY_MADE["dodge_spit"] == SPIT
