"""Free fields and counters, as characters and creatures both have them."""

from campaign.api.fields import Name, Number, Serializer
from campaign.game.free_rows import COUNTER, FREE_VALUE_LENGTH


class FreeFieldSerializer(Serializer):
    name = Name()
    value = Name(required=False, default="", max_length=FREE_VALUE_LENGTH)


class CounterSerializer(Serializer):
    name = Name()
    value = Number(COUNTER, default=0)
    maximum = Number(COUNTER, default=None, allow_null=True)
