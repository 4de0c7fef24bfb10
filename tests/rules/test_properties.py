from dataclasses import replace
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import (
    Band,
    Dice,
    Encounter,
    Exhaustion,
    HouseRules,
    Member,
    Modifier,
    RuleError,
    Side,
    Tier,
    assess,
    band_of,
    parse_dice,
    ratio_percent,
)
from tests.rules.kit import SPIT, kariol, rating

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

# Every one of them applies to Kariol's save against acid.
modifiers = st.lists(
    st.builds(
        Modifier,
        st.sampled_from("abcd"),
        st.integers(-4, 4),
        rolls=st.sampled_from([[], ["save"]]),
        tags=st.sampled_from([[], ["acid"]]),
    ),
    max_size=8,
)
totals = st.integers(15, 32)
houses = st.builds(HouseRules, exactly_75=st.sampled_from(["normal", "hard"]))
terrain = st.just(0) | st.integers(10, 50)
heads = {"count": st.integers(1, 4), "ranged": st.booleans(), "exhaustion": st.sampled_from(Exhaustion)}
foe = st.builds(Member, st.sampled_from(Tier), **heads)
parties = st.builds(
    Side, st.lists(st.builds(Member, **heads), min_size=1, max_size=6), terrain_percent=terrain
)
foe_sides = st.builds(
    Side,
    st.lists(foe, min_size=1, max_size=2),
    st.integers(0, 3),
    st.integers(0, 5),
    terrain,
    st.integers(-40, 20),
)
ratios = st.fractions(0, 2) | st.builds(
    lambda edge, off: Fraction(edge, 100) + Fraction(off, 10_000),
    st.sampled_from([33, 50, 75, 90, 125]),
    st.integers(-6, 6),
)


@seeded
@given(modifiers, st.booleans())
def test_the_rating_is_the_best_bonus_of_each_kind_and_the_worst_of_each_source(worn, cap):
    kinds = [
        [it.value for it in worn if it.value > 0 and bool(it.tags) == tagged] for tagged in (True, False)
    ]
    bonuses = sum(max([0, *values]) if cap else sum(values) for values in kinds)
    penalties = sum(min([0, *(it.value for it in worn if it.source == source)]) for source in "abcd")
    result = rating(kariol(*worn), bonus_cap=cap)
    assert result.value == 23 + bonuses + penalties == sum(it.value for it in result.lines if it.applied)


@seeded
@given(modifiers.flatmap(lambda worn: st.tuples(st.just(worn), st.permutations(worn))), totals, st.booleans())
def test_the_order_of_modifiers_changes_no_line(orders, total, cap):
    first, second = (
        [
            (it.source, it.value, it.applied, it.decisive)
            for it in rating(kariol(*worn), total=total, bonus_cap=cap).lines
        ]
        for worn in orders
    )
    assert first == second


@seeded
@given(modifiers, totals, st.booleans())
def test_a_source_is_decisive_when_the_roll_would_have_gone_the_other_way_without_it(worn, total, cap):
    result = rating(kariol(*worn), SPIT, total=total, bonus_cap=cap)
    flips = {
        source
        for source in "abcd"
        if rating(kariol(*(it for it in worn if it.source != source)), total=total, bonus_cap=cap).success
        != result.success
    }
    assert {line.source for line in result.lines if line.modifier and line.decisive} == flips


@seeded
@given(st.integers(1, 4), st.integers(2, 12), st.integers(-1, 50))
def test_the_odds_agree_with_counting_every_throw(count, sides, target):
    wins = sum(sum(throw) <= target for throw in product(range(1, sides + 1), repeat=count))
    assert Dice(count, sides).chance(target) == Fraction(wins, sides**count)


@seeded
@given(ratios)
def test_the_band_counts_the_edges_that_were_passed(ratio):
    passed = (ratio * 100 >= 33) + sum(ratio * 100 > edge for edge in (50, 75, 90, 125))
    assert band_of(ratio) is list(Band)[passed]


@seeded
@given(ratios, houses)
def test_a_shown_percent_is_within_a_tenth_and_in_the_same_band(ratio, house):
    shown = Fraction(ratio_percent(ratio, house))
    assert abs(shown - ratio * 100) < Fraction(1, 10)
    assert band_of(shown / 100, house) is band_of(ratio, house)


@seeded
@given(parties, foe_sides, foe, houses)
def test_adding_a_foe_never_lowers_a_band(party, foes, another, house):
    before = assess(Encounter(party, foes), house)
    after = assess(Encounter(party, replace(foes, members=[*foes.members, another])), house)
    assert after.planned.band.rank >= before.planned.band.rank
    assert after.now.band.rank >= before.now.band.rank


@seeded
@given(parties, foe_sides, houses)
def test_the_points_left_keep_the_band_and_one_more_raises_it(party, foes, house):
    now = assess(Encounter(party, foes), house).now

    def band_with(points):
        power = (now.foes.heads + points) * Fraction(100 - foes.terrain_percent, 100) + foes.adjustment
        return band_of(max(power, 0) / now.party.total, house)

    if now.band is Band.TOO_DEADLY:
        assert now.points_left is None
    else:
        assert now.points_left >= 0
        assert band_with(now.points_left).rank == now.band.rank < band_with(now.points_left + 1).rank


@seeded
@given(
    st.text()
    | st.text("0123٣²dDק -+\n\u200f", max_size=7)
    | st.from_regex(r"\d{0,2}[dק]\d{0,3}", fullmatch=True)
)
def test_any_text_is_either_dice_or_refused_with_a_cause(text):
    try:
        dice = parse_dice(text)
    except RuleError as refusal:
        assert refusal.code in {"not_dice", "no_sides", "dice_extra", "dice_count", "dice_sides"}  # noqa: PT017
    else:
        assert parse_dice(str(dice)) == dice
