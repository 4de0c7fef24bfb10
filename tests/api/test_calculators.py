import pytest

from tests.api.calls import ENCOUNTER, HEBREW, ODDS, RATING, SPIT, codes, ok, problems
from tests.examples import every_case

KARIOL = {"attributes": {"dexterity": 17}, "skills": {"athletics": 3}}
EASY_ODDS = f"{ODDS}?dice=2d12&rating=10"


def roll(check=SPIT, **character):
    return {"character": KARIOL | character, "check": check}


def foes(**side):
    return {"foes": {"members": [{"tier": "rabble"}], **side}}


@every_case("ratings")
def test_rating_example(anyone, asked, expected):
    answer = ok(anyone.post(RATING, asked))
    assert {key: answer[key] for key in expected} | {"warnings": codes(answer)} == expected
    assert sum(line["value"] for line in answer["lines"] if line["applied"]) == answer["rating"]


@every_case("encounters")
@pytest.mark.parametrize("language", ["en", "he"])
def test_encounter_example(anyone, asked, expected, language):
    answer = ok(anyone.post(ENCOUNTER, asked, headers={"Accept-Language": language}))
    for when in ("planned", "now"):
        assert {key: answer[when][key] for key in expected[when]} == expected[when]
    assert codes(answer) == expected["warnings"]
    assert all(bool(HEBREW.search(it["message"])) == (language == "he") for it in answer["warnings"])


def test_odds(anyone):
    answer = ok(anyone.get(ODDS, {"dice": "3ק12", "rating": 23}))
    assert answer == {"dice": "3d12", "difficulty": "medium_hard", "chance": "319/432", "percent": 73.84}


@pytest.mark.parametrize(("rating", "chance"), [("4-", "0"), ("500", "1")])
def test_odds_beyond_the_dice_and_off_the_ladder(anyone, rating, chance):
    answer = ok(anyone.get(ODDS, {"dice": "3d6", "rating": rating}))
    assert (answer["chance"], answer["difficulty"]) == (chance, None)


@pytest.mark.parametrize("query", [{}, {"dice": "", "rating": ""}, {"dice": "3d\0", "rating": "9" * 5000}])
def test_odds_name_both_bad_fields(anyone, query):
    assert set(problems(anyone.get(ODDS, query))) == {"dice", "rating"}


def test_a_rating_comes_line_by_line(anyone):
    worn = [{"source": "Charm", "value": 1}, {"source": "Necklace", "value": 2, "rolls": ["save"]}]
    answer = ok(anyone.post(RATING, roll(modifiers=worn) | {"total": 21}))
    assert [
        [it[key] for key in ("source", "value", "applied", "decisive", "beaten_by")] for it in answer["lines"]
    ] == [
        ["dexterity", 17, True, False, None],
        ["athletics", 6, True, True, None],
        ["Necklace", 2, True, False, None],
        ["Charm", 1, False, False, "Necklace"],
    ]
    assert (answer["chance"], answer["success"]) == (None, True)


def test_a_modifier_with_no_source_is_a_source_of_its_own(anyone):
    assert ok(anyone.post(RATING, roll(modifiers=[{"value": -2}, {"value": -2}])))["rating"] == 19


def test_any_skill_or_tag_is_accepted_and_matched_loosely(anyone):
    check = SPIT | {"skill": "STEALTH", "tags": ["קֹר"]}
    body = roll(check, skills={"Stealth": 1}, modifiers=[{"source": "Cloak", "value": 3, "tags": ["קר"]}])
    assert ok(anyone.post(RATING, body))["rating"] == 22


def test_a_roll_can_be_asked_in_hebrew_with_trailing_signs(anyone):
    ring = {"source": "טבעת", "value": "2+", "rolls": ["גלגולי הצלה"], "tags": ["acid"]}
    character = {
        "attributes": {"זריזות": "17"},
        "skills": {"אתלטיקה": 3},
        "exhaustion": "התשה קלה",
        "modifiers": [ring],
    }
    check = SPIT | {"kind": "גלגול הצלה", "tags": ["חומצה"], "situational": "4-"}
    assert ok(anyone.post(RATING, {"character": character, "check": check, "dice": "3 ק 12"}))["rating"] == 20


def test_an_encounter_can_be_asked_in_hebrew(anyone):
    side = {"members": [{"tier": "קטלני", "ranged": "כן"}], "free_ranged_rounds": 1, "adjustment": "2−"}
    now = ok(anyone.post(ENCOUNTER, {"party": {"members": [{"count": 4}]}, "foes": side}))["now"]
    assert (now["percent"], now["on_border"], now["points_left"]) == (75.0, True, 0)


def test_an_encounter_needs_no_key_at_all(anyone):
    assert ok(anyone.post(ENCOUNTER, {}))["now"]["percent"] is None


@pytest.mark.parametrize(
    ("address", "field", "edge", "past", "body"),
    [
        (RATING, "character.modifiers", 200, 201, lambda n: roll(modifiers=[{"value": 1}] * n)),
        (RATING, "character.modifiers.0.value", 99, 100, lambda n: roll(modifiers=[{"value": n}])),
        (RATING, "character.modifiers.0.value", -99, -100, lambda n: roll(modifiers=[{"value": n}])),
        (RATING, "character.attributes.dexterity", 99, 100, lambda n: roll(attributes={"dexterity": n})),
        (RATING, "character.attributes.dexterity", 0, -1, lambda n: roll(attributes={"dexterity": n})),
        (RATING, "character.skills.athletics", 10, 11, lambda n: roll(skills={"athletics": n})),
        (RATING, "total", 36, 37, lambda n: roll() | {"dice": "3d12", "total": n}),
        (RATING, "dice", 20, 21, lambda n: roll() | {"dice": f"{n}d100"}),
        (ENCOUNTER, "foes.members", 200, 201, lambda n: foes(members=[{"tier": "epic"}] * n)),
        (ENCOUNTER, "party.members", 200, 201, lambda n: {"party": {"members": [{}] * n}}),
        (ENCOUNTER, "party.members.0.count", 1000, 1001, lambda n: {"party": {"members": [{"count": n}]}}),
        (ENCOUNTER, "foes.free_ranged_rounds", 20, 21, lambda n: foes(free_ranged_rounds=n)),
        (ENCOUNTER, "foes.adjustment", 9999, 10_000, lambda n: foes(adjustment=n)),
        (ENCOUNTER, "foes.adjustment", -9999, -10_000, lambda n: foes(adjustment=n)),
        (ENCOUNTER, "foes.penalty", 0, -1, lambda n: foes(penalty=n)),
        (ENCOUNTER, "foes.terrain_percent", 10, 9, lambda n: foes(terrain_percent=n)),
        (ENCOUNTER, "foes.terrain_percent", 50, 51, lambda n: foes(terrain_percent=n)),
    ],
)
def test_each_limit_holds_at_its_edge_and_not_past_it(anyone, address, field, edge, past, body):
    ok(anyone.post(address, body(edge)))
    assert list(problems(anyone.post(address, body(past)))) == [field]


@pytest.mark.parametrize(
    ("address", "body", "field", "cause"),
    [
        (RATING, roll(attributes={}), "check.attributes", "no score in Dexterity"),
        (RATING, roll({"kind": "skill_check", "attributes": ["dexterity"]}), "check.skill", "must name"),
        (RATING, roll(attributes={"dexterity": 1, "זריזות": 2}), "character.attributes.זריזות", "twice"),
        (
            RATING,
            roll() | {"house_rules": {"exhaustion_penalties": [1]}},
            "house_rules.exhaustion_penalties",
            "three",
        ),
        (ENCOUNTER, foes(members=[{"tier": "dedly"}]), "foes.members.0.tier", "Did you mean"),
        (ENCOUNTER, foes(members=[{}]), "foes.members.0.tier", "needed"),
        (ENCOUNTER, {"party": {"members": [{"tier": "epic"}]}}, "party.members.0.tier", "not"),
        (
            ENCOUNTER,
            foes(free_ranged_rounds=1) | {"party": {"free_ranged_rounds": 1}},
            "foes.free_ranged_rounds",
            "one side",
        ),
    ],
)
def test_what_the_game_does_not_allow_is_refused_with_its_cause(anyone, address, body, field, cause):
    assert cause in problems(anyone.post(address, body))[field]


class TestRateLimit:
    @pytest.fixture(autouse=True)
    def _two_a_day(self, settings):
        settings.ANON_RATE = (2, 24 * 60 * 60)

    def test_the_calculators_share_one_limit_an_address(self, anyone):
        assert [anyone.get(EASY_ODDS).status_code for _ in range(3)] == [200, 200, 429]
        refused = anyone.post(
            ENCOUNTER, {}, headers={"X-Forwarded-For": "127.0.0.9", "Accept-Language": "he"}
        )
        assert HEBREW.search(ok(refused, 429)["detail"])
        assert int(refused["Retry-After"]) > 0
        assert anyone.get(EASY_ODDS, REMOTE_ADDR="127.0.0.2").status_code == 200

    def test_an_account_is_not_limited(self, gm):
        assert [gm.get(EASY_ODDS).status_code for _ in range(3)] == [200] * 3
