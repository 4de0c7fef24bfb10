"""Each fix gives the result that it shows, and no smaller one would do."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import rules
from rules import Encounter, FoeChange, Member, Purpose, Role, Side, assess, fixes_for
from rules.power import member_power
from rules.sums import least_reaching
from tests.rules.kit import any_house_rules, any_sides, codes

FOUR = Side([Member(count=4)])


def by_hand(encounter, fix):
    rows = [{"member": it, "tier": it.tier, "count": it.count} for it in encounter.foes.members]
    for change in fix.foes:
        if change.place == len(rows):
            rows.append({"member": Member() if change.like is None else rows[change.like]["member"]})
        rows[change.place] |= {"tier": change.tier, "count": change.count}
    members = [replace(row["member"], tier=row["tier"], count=row["count"]) for row in rows if row["count"]]
    adjustment = encounter.party.adjustment if fix.party_adjustment is None else fix.party_adjustment
    return replace(
        encounter,
        foes=replace(encounter.foes, members=members),
        party=replace(encounter.party, adjustment=adjustment),
        purpose=fix.purpose or encounter.purpose,
        role=fix.role or encounter.role,
    )


def thinned(encounter, house):
    """The assessment of every way to send foes home that leaves one."""
    members = encounter.foes.members
    for counts in product(*(range(it.count + 1) for it in members)):
        left = [replace(it, count=count) for it, count in zip(members, counts, strict=True) if count]
        result = assess(replace(encounter, foes=replace(encounter.foes, members=left)), house)
        if result.band:
            yield result


def cases(seed):
    random = Random(seed)
    for _ in range(150):
        story = {"purpose": random.choice(list(Purpose)), "role": random.choice(list(Role))}
        sides = any_sides(random, foe_rows=random.randint(1, 3))
        house = any_house_rules(random)
        yield assess(Encounter(*sides, **story, adventure=random.choice([None, "easy"])), house), house


@pytest.mark.parametrize("seed", range(4))
def test_each_fix_gives_what_it_shows_and_none_is_missed_or_too_large(seed):
    mended = Counter()
    for before, house in cases(seed):
        encounter, fewer = before.encounter, list(thinned(before.encounter, house))
        for code in codes(before):
            fixes = fixes_for(before, code, house)
            for fix in fixes:
                assert assess(by_hand(encounter, fix), house) == fix.result
                assert fix.result.encounter.party.adjustment <= encounter.party.adjustment
                softens = (code == "deaths_possible" and fix.role) or code == "harder_than_planned"
                assert fix.clears(code) or fix.write or softens
                mended[code] += 1
            if code in ("safety_margin", "may_not_count"):
                continue
            rivals = [it for it in fewer if code not in codes(it)]
            clearing = [fix for fix in fixes if fix.foes and fix.clears(code)]
            assert clearing or not rivals, (encounter, code)
            for fix, rival in product(clearing[:1], rivals):
                assert fix.result.now.foes.heads >= rival.now.foes.heads, (encounter, code)
                assert fix.result.band.rank >= rival.band.rank
    assert len(mended) >= 10


@pytest.mark.parametrize("seed", range(4))
def test_a_step_moves_the_planned_band_and_lands_in_the_next_if_fewer_foes_can(seed):
    exact = 0
    for before, house in cases(seed):
        easier, harder = rules.one_band_easier(before, house), rules.one_band_harder(before, house)
        for fix, direction in ((easier, -1), (harder, 1)):
            if fix:
                assert assess(by_hand(before.encounter, fix), house) == fix.result
                moved = (fix.result.planned.band.rank - before.planned.band.rank) * direction
                assert moved >= 1
                exact += moved == 1
        band = before.planned.band
        if band and any(it.planned.band is band.easier for it in thinned(before.encounter, house)):
            assert easier.result.planned.band is band.easier
    assert exact > 100


def test_no_mix_of_weaker_and_fewer_heads_is_smaller_than_the_fix():
    random, mended = Random(0), 0
    for _ in range(60):
        rows = [
            Member(
                random.choice(list(rules.Tier)),
                random.randint(1, 2),
                random.random() < 0.5,
                random.choice(["none", "light"]),
            )
            for _row in range(2)
        ]
        foes = Side(rows, free_ranged_rounds=random.randint(0, 2), penalty=random.randint(0, 3))
        before = assess(Encounter(Side([Member(count=random.randint(1, 6))]), foes))
        if "too_deadly_fight" not in codes(before):
            continue
        worths = [
            [
                None,
                *(
                    member_power(replace(row, tier=it), foes).each
                    for it in rules.Tier
                    if it.points <= row.tier.points
                ),
            ]
            for row in rows
            for _head in range(row.count)
        ]
        sums = {sum(filter(None, heads)) for heads in product(*worths) if set(heads) != {None}}
        fix = fixes_for(before, "too_deadly_fight")[0]
        assert fix.result.now.foes.heads == max(it for it in sums if it * 4 <= before.now.party.total * 5)
        mended += 1
    assert mended > 20


def test_of_three_challenging_foes_it_is_enough_to_make_one_routine():
    party = Side([Member(count=2), Member(count=2, exhaustion="light")])
    before = assess(Encounter(party, Side([Member("challenging", 3, name="Worm")])))
    assert str(before.now.percent) == "78.9"
    for code in ("harder_than_planned", "hard_outside_milestone"):
        fix = fixes_for(before, code)[0]
        assert fix.foes == (FoeChange(0, "challenging", 2), FoeChange(1, "routine", 1, like=0))
        assert (str(fix.result.now.percent), fix.clears(code)) == ("65.8", True)
        assert fix.result.encounter.foes.members[1].name == "Worm"


def test_one_weaker_guard_makes_the_temple_dangerous_again():
    party = Side([Member(count=2, exhaustion=it) for it in ("light", "medium")], terrain_percent=10)
    temple = assess(Encounter(party, Side([Member("deadly"), Member("routine", 2)])))
    weaker, fewer, avoid, survive = fixes_for(temple, "too_deadly_fight")
    assert (fewer.foes, str(fewer.result.now.percent)) == ((FoeChange(1, "routine", 1),), "114.4")
    assert weaker.foes == (FoeChange(1, "routine", 1), FoeChange(2, "rabble", 1, like=1))
    assert (weaker.result.now.band, str(weaker.result.now.percent)) == ("dangerous", "124.2")
    assert (avoid.purpose, survive.purpose) == ("avoid", "survive")
    assert fixes_for(survive.result, "needs_end_condition")[0].write == "way_out"
    assert fixes_for(temple, "harder_than_planned") == (weaker,)
    assert fixes_for(temple, "may_not_count") == ()


def test_a_lone_foe_drops_a_tier_and_for_one_band_easier_gains_company():
    dragon = assess(Encounter(FOUR, Side([Member("epic")])))
    assert fixes_for(dragon, "too_deadly_fight")[0].foes == (FoeChange(0, "deadly", 1),)
    assert rules.one_band_easier(dragon).foes == (FoeChange(0, "deadly", 1), FoeChange(1, "challenging", 1))
    assert rules.one_band_harder(dragon) is None


def test_an_army_is_thinned_to_the_very_edge_of_the_band():
    army = Side([Member(tier, 1000) for tier in rules.Tier] * 40)
    [fix, *_] = fixes_for(assess(Encounter(Side([Member(count=1000)] * 200), army)), "too_deadly_fight")
    assert (fix.result.band, fix.result.planned.points_left) == ("dangerous", 0)


def test_settling_the_bulk_greedily_loses_nothing():
    random = Random(0)
    for _ in range(200):
        stock = {value: random.randint(1, 90) for value in random.sample(range(1, 13), 2)}
        (first, firsts), (second, seconds) = stock.items()
        sums = {first * a + second * b for a in range(firsts + 1) for b in range(seconds + 1)}
        need = random.randint(1, max(sums))
        taken = least_reaching(need, stock)
        assert all(taken[value] <= stock[value] for value in taken)
        assert sum(value * count for value, count in taken.items()) == min(it for it in sums if it >= need)
