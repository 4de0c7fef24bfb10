"""Free fields and counters, as characters and creatures both have them."""

from typing import Any

from campaign.api.fields import Name, Number, Serializer
from campaign.game.counters import read_amount
from campaign.game.free_rows import COUNTER, FREE_VALUE_LENGTH


class FreeFieldSerializer(Serializer):
    name = Name()
    value = Name(required=False, default="", max_length=FREE_VALUE_LENGTH)


class CounterSerializer(Serializer):
    name = Name()
    value = Number(COUNTER, default=0)
    maximum = Number(COUNTER, default=None, allow_null=True)


class Step(Number):
    def to_internal_value(self, data: Any) -> Any:
        return read_amount(data, bare=1)

    def run_validators(self, value: Any) -> None:
        super().run_validators(value.number)


class StepSerializer(Serializer):
    counter = Name(help_text="Its name.")
    step = Step(COUNTER, required=True, help_text='What to add. The text "=20" sets it to 20.')
