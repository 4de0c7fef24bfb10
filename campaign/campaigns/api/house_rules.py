from typing import Any

import rules
from campaign.api.fields import ListOf, Number
from campaign.api.serializers import ModelSerializer
from campaign.campaigns.models import HOUSE_RULES, Campaign
from campaign.game.errors import explained
from rules import limits


class HouseRulesSerializer(ModelSerializer):
    exhaustion_penalties = ListOf(Number(limits.EXHAUSTION_PENALTY), help_text="Light, medium and severe.")

    class Meta:
        model = Campaign
        fields = HOUSE_RULES

    def validate_exhaustion_penalties(self, penalties: list[int]) -> list[int]:
        with explained():
            rules.HouseRules(exhaustion_penalties=penalties)
        return penalties


def house_rules_of(body: dict[str, Any]) -> rules.HouseRules:
    return rules.HouseRules(**body.get("house_rules", {}))
