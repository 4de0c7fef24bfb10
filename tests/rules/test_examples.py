from fractions import Fraction

import rules
from tests.examples import every_case
from tests.rules.kit import codes


@every_case("ratings")
def test_rating(asked, expected):
    modifiers = [rules.Modifier(**row) for row in asked["character"]["modifiers"]]
    rating = rules.rate(
        rules.Character(**asked["character"] | {"modifiers": modifiers}),
        rules.Check(**asked["check"]),
        rules.parse_dice(asked["dice"]),
        asked.get("total"),
        rules.HouseRules(**asked.get("house_rules", {})),
    )
    found = {"rating": rating.value, "chance": str(rating.chance), "success": rating.success}
    assert found | {"warnings": codes(rating)} == expected


@every_case("encounters")
def test_encounter(asked, expected):
    plan = {key: value for key, value in asked.items() if key != "house_rules"}
    for side in ("party", "foes"):
        plan[side] = rules.Side(
            **plan[side] | {"members": [rules.Member(**it) for it in plan[side]["members"]]}
        )
    result = rules.assess(rules.Encounter(**plan), rules.HouseRules(**asked.get("house_rules", {})))
    for when in ("planned", "now"):
        balance, right = getattr(result, when), expected[when]
        assert balance.party.total == Fraction(str(right["party_power"]))
        assert balance.foes.total == Fraction(str(right["foe_power"]))
        assert balance.ratio == (right["ratio"] and Fraction(right["ratio"]))
        assert balance.band == right["band"]
    assert codes(result) == expected["warnings"]
