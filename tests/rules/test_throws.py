from random import Random

import pytest

from rules import RuleError, find_throws, parse_throw


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2d6+3", "2d6+3"),
        ("2ק6+3", "2d6+3"),
        ("\u200f2 ק 6\xa0− 1", "2d6-1"),
        ("2ק6 3+", "2d6+3"),
        ("D20", "1d20"),
        ("3+d8–2d4", "3+1d8-2d4"),
        ("-1+d4", "-1+1d4"),
    ],
)
def test_a_throw_is_read_as_people_write_it(typed, read):
    assert str(parse_throw(typed)) == read
    assert parse_throw(read) == parse_throw(typed)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "not_a_throw"),
        ("7", "not_a_throw"),
        ("2d6+fire", "not_a_throw"),
        ("2d6+", "loose_sign"),
        ("2d6+-3", "loose_sign"),
        ("2d6 3", "throw_extra"),
        ("4d6kh3", "throw_extra"),
        ("2d6*2", "throw_extra"),
        ("3ק+1", "no_sides"),
        ("0d6", "dice_count"),
        ("21d6", "dice_count"),
        ("3d0", "dice_sides"),
        ("d6+10000", "out_of_range"),
        ("d6" + "+1" * 10, "throw_terms"),
        ("d6+" + "9" * 5000, "throw_length"),
    ],
)
def test_a_mistyped_throw_is_refused_by_its_cause(typed, code):
    with pytest.raises(RuleError) as refusal:
        parse_throw(typed)
    assert refusal.value.code == code


def test_the_total_adds_and_subtracts_and_is_never_clamped():
    assert parse_throw("2d6+3").total([4, 5]) == 12
    assert parse_throw("d4-2d6-1").total([1, 6, 5]) == -11
    throw, source = parse_throw("d4-d2+1"), Random(1)
    assert {throw.total(throw.throw(source)) for _ in range(200)} == {0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Bites for 1d8 + 2, then d6.", ["1d8 + 2", "d6"]),
        ("נזק ב-2ק6+3 ו1ק4, או 3 ק 12", ["2ק6+3", "1ק4", "3 ק 12"]),
        ("2ק6\u200f+3", ["2ק6\u200f+3"]),
        ("רק6, mod6, 4d6kh3, 0d6, 99d6, a2d6", []),
    ],
)
def test_dice_are_found_in_a_text(text, found):
    assert [text[start:end] for start, end, _throw in find_throws(text)] == found
