from fractions import Fraction

import pytest

from rules import LADDER, Dice, RuleError, chance_percent, parse_dice


def test_the_ladder_runs_from_banal_to_nearly_impossible():
    assert [(str(dice), dice.difficulty) for dice in LADDER] == [
        ("1d20", "banal"),
        ("2d10", "banal"),
        ("2d12", "easy"),
        ("3d10", "medium"),
        ("3d12", "medium_hard"),
        ("4d10", "hard"),
        ("4d12", "very_hard"),
        ("5d10", "very_hard"),
        ("5d12", "nearly_impossible"),
    ]


def test_more_twelves_are_still_nearly_impossible():
    assert {Dice(count, 12).difficulty for count in range(5, 21)} == {"nearly_impossible"}


@pytest.mark.parametrize("dice", [Dice(1, 12), Dice(6, 10), Dice(3, 6), Dice(1, 2), Dice(20, 100)], ids=str)
def test_other_dice_are_allowed_and_have_no_name(dice):
    assert dice.difficulty is None


def test_the_two_choices_in_a_row_have_different_odds():
    assert (Dice(1, 20).chance(10), Dice(2, 10).chance(10)) == (Fraction(1, 2), Fraction(45, 100))


def test_medium_succeeds_12_percent_of_the_time_at_rating_10():
    assert Dice(3, 10).chance(10) == Fraction(12, 100)


def test_there_are_no_criticals():
    assert [Dice(1, 20).chance(rating) for rating in (-5, 0, 20, 500)] == [0, 0, 1, 1]


def test_the_largest_roll_is_exact_at_both_ends():
    assert Dice(20, 100).chance(20) == 1 - Dice(20, 100).chance(1999) == Fraction(1, 100**20)


def test_only_the_impossible_shows_as_0_and_only_the_certain_as_100():
    shown = [str(chance_percent(Dice(20, 100).chance(rating))) for rating in (19, 20, 1999, 2000)]
    assert shown == ["0.00", "0.01", "99.99", "100.00"]


@pytest.mark.parametrize("text", ["3d12", "3D12", "3ק12", "3 ק 12", "\u200f3ק12\u200e", " 3\xa0d\xa012 "])
def test_dice_are_read_in_either_language(text):
    assert parse_dice(text) == Dice(3, 12)


@pytest.mark.parametrize("text", ["d20", "ק20"])
def test_with_no_count_there_is_one_die(text):
    assert parse_dice(text) == Dice(1, 20)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not_dice"),
        ("12", "not_dice"),
        ("-3d12", "not_dice"),
        ("3ק", "no_sides"),
        ("0ק6", "dice_count"),
        ("21d6", "dice_count"),
        pytest.param("9" * 5000 + "d6", "dice_count", id="thousands of digits"),
        ("3ק0", "dice_sides"),
        ("3d1", "dice_sides"),
        ("3d101", "dice_sides"),
        ("4d6kh3", "dice_extra"),
        ("3d12+2", "dice_extra"),
    ],
)
def test_mistyped_dice_are_refused_with_their_cause(text, cause):
    with pytest.raises(RuleError) as refusal:
        parse_dice(text)
    assert (refusal.value.field, refusal.value.code) == ("dice", cause)
