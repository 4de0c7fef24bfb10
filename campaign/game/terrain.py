"""Terrain damage: none, or a percentage within the book's range."""

from typing import Any

from django.db.models import Q

import rules
from campaign.core import db
from campaign.core.parsers import read_whole
from campaign.core.text import plain
from campaign.game.errors import explained

LOW, HIGH = rules.limits.TERRAIN[0], rules.limits.TERRAIN[-1]
PERCENTS = range(HIGH + 1)


def read_terrain(value: object) -> int:
    percent = read_whole(value, plain(str(value)).strip("% "))
    with explained():
        if percent is None:
            raise rules.RuleError("terrain", "terrain_percent", value=value, low=LOW, high=HIGH)
        return rules.Side(terrain_percent=percent).terrain_percent


class TerrainField(db.NumberField):
    def __init__(self, label: Any = None, **options: Any) -> None:
        super().__init__(label, allowed=PERCENTS, default=0, **options)

    def form_field(self, **options: Any) -> Any:
        return super().form_field(reader=read_terrain, **options)

    def condition(self) -> Q:
        return Q((self.name, 0)) | Q((f"{self.name}__range", (LOW, HIGH)))
