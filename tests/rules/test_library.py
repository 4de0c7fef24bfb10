"""What a program that imports `rules` can count on."""

import ast
import doctest
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import rules
from rules import Character, Check, Dice, Encounter, HouseRules, Member, Modifier, RuleError, Side
from tests.rules.kit import CHARM, D3_12, SPIT, kariol, rating

ARCHERS = Side(free_ranged_rounds=1)


def test_it_imports_only_the_standard_library():
    imported = set()
    for path in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module or "rules")
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"rules"}


def test_the_samples_in_its_page_of_the_docs_are_true():
    page = Path(__file__).parents[2] / "docs" / "rules-library.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.failed == 0 < result.attempted


def test_values_are_frozen_and_keep_no_hold_on_their_arguments():
    scores = {"dexterity": 17}
    character = Character(scores)
    scores["dexterity"] = 3
    assert rating(character).value == 17
    with pytest.raises(FrozenInstanceError):
        character.luck_modifier = 1


def test_equal_values_hash_alike():
    assert len({kariol(CHARM), kariol(CHARM), rating(kariol(CHARM)), rating(kariol(CHARM))}) == 2


@pytest.mark.parametrize(
    ("field", "code", "make"),
    [
        ("count", "out_of_range", lambda: Dice(0, 6)),
        ("attributes", "out_of_range", lambda: Character({"luck": 100})),
        ("attributes", "out_of_range", lambda: Character({"luck": 10.0})),
        ("attributes", "unknown", lambda: Character({"agility": 10})),
        ("skills", "out_of_range", lambda: kariol(skills={"athletics": 11})),
        ("value", "out_of_range", lambda: Modifier("ring", True)),
        ("tags", "not_a_list", lambda: Modifier("ring", 1, tags="fire")),
        ("rolls", "not_a_list", lambda: Modifier("ring", 1, rolls="save")),
        ("attributes", "not_a_list", lambda: Check("save", "luck")),
        ("skill", "skill_needed", lambda: Check("skill_check", ["luck"])),
        ("attributes", "one_or_two_attributes", lambda: Check("save", [])),
        ("attributes", "one_or_two_attributes", lambda: Check("save", ["luck", "wisdom", "fitness"])),
        ("attributes", "missing_attribute", lambda: rating(Character({}))),
        ("total", "impossible_total", lambda: rating(kariol(), SPIT, D3_12, 37)),
        ("terrain_percent", "terrain", lambda: Side(terrain_percent=9)),
        ("terrain_percent", "terrain", lambda: Side(terrain_percent=51)),
        ("penalty", "out_of_range", lambda: Side(penalty=-1)),
        ("free_ranged_rounds", "both_sides_shoot", lambda: Encounter(ARCHERS, ARCHERS)),
        ("party", "party_tier", lambda: Encounter(Side([Member("epic")]), Side())),
        ("foes", "tier_needed", lambda: Encounter(Side(), Side([Member()]))),
        ("exhaustion_penalties", "three_penalties", lambda: HouseRules(exhaustion_penalties=[1, 2])),
        ("exhaustion_penalties", "out_of_range", lambda: HouseRules(exhaustion_penalties=[1, 2, 21])),
    ],
)
def test_what_the_game_does_not_allow_is_refused_by_field_and_cause(field, code, make):
    with pytest.raises(RuleError) as refusal:
        make()
    assert (refusal.value.field, refusal.value.code) == (field, code)
