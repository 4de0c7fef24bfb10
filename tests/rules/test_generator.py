"""The generator against brute force, which rates every mix with `assess` and knows nothing else."""

from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import pytest

from rules import Band, Brief, Encounter, Kind, Member, RuleError, Shape, Side, Tier, assess, generate
from tests.rules.kit import any_house_rules, any_sides

FOUR = Side([Member(count=4)])


def has_shape(shape, pinned, drawn):
    tiers = [it.tier for it in (*pinned, *drawn) if it.present for _ in range(it.count)]
    small = ("rabble", "routine")
    match shape:
        case "lone":
            return len(tiers) == 1
        case "equals":
            return len(tiers) > 1 and len(set(tiers)) == 1
        case "leader":
            return len(tiers) > 2 and tiers.count(max(tiers, key=lambda tier: tier.points)) == 1
        case "horde":
            return sum(tier in small for tier in tiers) >= 6 and all(it.tier in small for it in drawn)
    return True


def brute_force(brief, house):
    """Each mix that fits, as its drawn heads counted by tier and ranged ability."""
    kinds = [Kind(tier, ranged) for tier in Tier for ranged in (False, True)]
    kinds = (
        kinds if brief.bestiary is None else [it for it in brief.bestiary if brief.tag in (None, *it.tags)]
    )
    allowed = {
        (it.tier, it.ranged and brief.foes.free_ranged_rounds > 0)
        for it in kinds
        if it.tier in brief.tiers and brief.ranged in (None, it.ranged)
    }
    for heads in range(brief.max_foes - sum(it.count for it in brief.foes.members) + 1):
        for picked in combinations_with_replacement(sorted(allowed), heads):
            drawn = [Member(tier, count, ranged) for (tier, ranged), count in Counter(picked).items()]
            if has_shape(brief.shape, brief.foes.members, drawn):
                foes = replace(brief.foes, members=[*brief.foes.members, *drawn])
                if assess(Encounter(brief.party, foes), house).planned.band is brief.band:
                    yield drawn


def any_brief(random):
    party, foes = any_sides(random, foe_rows=random.choice([0, 0, 1, 2]))
    bestiary = [
        Kind(random.choice(list(Tier)), random.random() < 0.4, f"beast {id}", random.sample("ab", 1), id)
        for id in range(random.randrange(7))
    ]
    source = random.choice([{}, {"bestiary": bestiary, "tag": random.choice([None, "a"])}])
    tiers = random.sample(list(Tier), random.choice([0, 1, 2, 2, 3, 3, 5]))
    return Brief(
        party,
        random.choice(list(Band)),
        foes,
        shape=random.choice([None, None, None, *Shape]),
        tiers=tiers,
        ranged=random.choice([None, None, True, False]),
        max_foes=random.randint(1, 4 if len(tiers) > 3 else 8),
        seed=random.randrange(1000),
        **source,
    )


@pytest.mark.parametrize("seed", [0, *(pytest.param(it, marks=pytest.mark.slow) for it in range(1, 6))])
def test_it_suggests_only_what_fits_and_finds_whatever_does(seed):
    random, reasons = Random(seed), Counter()
    for _ in range(200):
        brief, house = any_brief(random), any_house_rules(random)
        answer, fitting = generate(brief, house), list(brute_force(brief, house))
        reasons[answer.reason] += 1
        assert bool(answer.suggestions) == bool(fitting) == (answer.reason is None), brief
        # Ranged ability makes a different mix only where it changes what a head is worth.
        assert len(answer.suggestions) >= min(5, len({str(sorted(heads_of(it).items())) for it in fitting}))
        assert len({it.members for it in answer.suggestions}) == len(answer.suggestions)
        for suggestion in answer.suggestions:
            pinned, members = brief.foes.members, suggestion.members
            result = assess(Encounter(brief.party, replace(brief.foes, members=members)), house)
            assert (result.planned, result.now) == (suggestion.planned, suggestion.now)
            assert result.planned.band is brief.band
            assert members[: len(pinned)] == pinned
            assert sum(it.count for it in members) <= brief.max_foes
            assert has_shape(brief.shape, pinned, members[len(pinned) :])
            for kind, _count in suggestion.drawn:
                assert kind.tier in brief.tiers
                assert brief.ranged in (None, kind.ranged)
                assert brief.bestiary is None or (kind in brief.bestiary and brief.tag in (None, *kind.tags))
        assert bool(answer.nearest) == (answer.reason not in (None, "no_party")), brief
        for changes in answer.nearest:
            assert generate(replace(brief, **changes), house).suggestions, (brief, changes)
            if list(changes) == ["max_foes"]:
                assert not generate(replace(brief, max_foes=changes["max_foes"] - 1), house).suggestions
    assert reasons[None] > 25
    assert len(reasons) > 6


def heads_of(members):
    return sum((Counter({it.tier: it.count}) for it in members), Counter())


def pins(*members, **conditions):
    return {"foes": Side(members, **conditions)}


@pytest.mark.parametrize(
    ("band", "asked", "reason", "nearest"),
    [
        ("hard", {"tiers": ["rabble"], "max_foes": 5}, "too_weak", {"max_foes": 11}),
        ("hard", {"tiers": ["challenging"]}, "falls_between", {"band": "normal"}),
        ("easy", {"tiers": ["epic"]}, "too_strong", {"tiers": tuple(Tier)}),
        ("easy", pins(Member("deadly")), "pinned_too_strong", {"foes": Side()}),
        ("easy", pins(adjustment=30), "adjustment_too_high", {"band": "hard"}),
        ("hard", pins(Member("rabble", 11)) | {"max_foes": 9}, "too_many_pinned", {"max_foes": 11}),
        ("hard", pins(Member("rabble", 2)) | {"shape": "lone"}, "no_such_shape", {"shape": None}),
        ("hard", {"bestiary": []}, "nothing_to_draw", {"bestiary": None}),
    ],
)
def test_an_impossible_request_gets_its_reason_and_what_would_work(band, asked, reason, nearest):
    answer = generate(Brief(FOUR, band, **asked))
    assert (answer.suggestions, answer.reason) == ((), reason)
    assert nearest in answer.nearest


def test_it_works_against_the_party_as_planned():
    tired = Side([Member(count=3, exhaustion="severe"), Member(present=False)])
    [lone] = generate(Brief(tired, "normal", shape="lone")).suggestions
    assert (lone.members, lone.planned.band, lone.now.band) == ((Member("deadly"),), "normal", "too_deadly")


def test_heads_worth_nothing_are_drawn_only_when_nothing_else_will_do():
    dark = Side(penalty=3)
    assert all(
        kind.tier != "rabble"
        for it in generate(Brief(FOUR, "hard", dark)).suggestions
        for kind, _ in it.drawn
    )
    assert generate(Brief(FOUR, "pathetic", dark, tiers=["rabble"])).suggestions


def test_a_seed_gives_one_answer_and_another_seed_another():
    brief = Brief(Side([Member(count=8)]), "dangerous", max_foes=40, seed=7)
    assert generate(brief) == generate(brief) != generate(replace(brief, seed=8))


@pytest.mark.parametrize("asked", [{"max_foes": 201}, {"max_foes": 0}, {"tiers": "epic"}, {"shape": "swarm"}])
def test_a_brief_past_the_limits_is_refused(asked):
    with pytest.raises(RuleError) as refusal:
        Brief(FOUR, "hard", **asked)
    assert [refusal.value.field] == list(asked)


@pytest.mark.parametrize("seed", range(5))
def test_suggestions_differ_in_who_comes_and_not_only_in_how_many(seed):
    suggestions = generate(Brief(FOUR, "dangerous", seed=seed)).suggestions
    assert len({tuple(member.tier for member in it.members) for it in suggestions}) == 5
