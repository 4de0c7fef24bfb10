from typing import Any

import rules
from campaign.api.fields import ListOf, Number, Serializer, Word, YesNo
from campaign.game import words
from campaign.game.errors import explained
from rules import limits


class HouseRulesSerializer(Serializer):
    bonus_cap = YesNo()
    crude_on_saves = YesNo()
    average_rounding = Word(words.ROUNDINGS)
    luck_applies = Word(words.LUCK_APPLIES)
    exactly_75 = Word(words.EXACTLY_75)
    exhaustion_penalties = ListOf(Number(limits.EXHAUSTION_PENALTY), help_text="Light, medium and severe.")
    hold_verdicts = YesNo()

    def validate_exhaustion_penalties(self, penalties: list[int]) -> list[int]:
        with explained():
            rules.HouseRules(exhaustion_penalties=penalties)
        return penalties


def house_rules_of(body: dict[str, Any]) -> rules.HouseRules:
    return rules.HouseRules(**body.get("house_rules", {}))
