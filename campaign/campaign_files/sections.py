"""Which rows go in which section of the file, in the order in which they can be saved."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from django.db.models import Model

from campaign.adventures.models import MAX_SCENES, Adventure, PreparedCheck, Scene, Treasure
from campaign.campaign_files import shapes
from campaign.characters.models import Character, Condition, Possession
from campaign.core import quotas
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter, Foe
from campaign.items.models import Item
from campaign.table.models import Fight, Roll, RollCall, Stage
from rules import limits

Values = dict[str, Any]


@dataclass(frozen=True)
class Section:
    """`owner` leads from a row to its campaign, and `most` is how many rows its first step may have."""

    name: str
    model: type[Model]
    shape: Any
    owner: str = "campaign"
    most: int | None = None

    @cached_property
    def keys(self) -> dict[str, Any]:
        """Each key but the id, with its shape."""
        return {key: it for key, it in get_type_hints(self.shape, include_extras=True).items() if key != "id"}

    @cached_property
    def links(self) -> dict[str, type[Model]]:
        """The columns that point at other rows."""
        fields = self.model._meta.concrete_fields
        return {it.name: it.related_model for it in fields if isinstance(it.related_model, type)}

    @property
    def parent(self) -> str:
        return self.owner.partition("__")[0]

    def column(self, key: str) -> str:
        return f"{key}_id" if key in self.links else key


# A file has the site's entries that are in use beside the campaign's own.
ITEMS = Section("items", Item, shapes.Item, most=2 * quotas.ITEMS.limit)
CREATURES = Section("creatures", Creature, shapes.Creature, most=2 * quotas.CREATURES.limit)
CHARACTERS = Section("characters", Character, shapes.Character, most=quotas.CHARACTERS.limit)
ROLL_CALLS = Section("roll_calls", RollCall, shapes.RollCall)
ENTRIES = (ITEMS, CREATURES)
SECTIONS = (
    *ENTRIES,
    CHARACTERS,
    Section("possessions", Possession, shapes.Possession, "character__campaign", quotas.POSSESSIONS.limit),
    Section("conditions", Condition, shapes.Condition, "character__campaign", quotas.CONDITIONS.limit),
    Section("encounters", Encounter, shapes.Encounter, most=quotas.ENCOUNTERS.limit),
    Section("foes", Foe, shapes.Foe, "encounter__campaign", limits.MAX_ROWS),
    Section("adventures", Adventure, shapes.Adventure, most=quotas.ADVENTURES.limit),
    Section("scenes", Scene, shapes.Scene, "adventure__campaign", MAX_SCENES),
    Section("treasure", Treasure, shapes.Treasure, "scene__adventure__campaign", quotas.POSSESSIONS.limit),
    Section("prepared_checks", PreparedCheck, shapes.PreparedCheck, most=quotas.CHECKS.limit),
    ROLL_CALLS,
    Section("rolls", Roll, shapes.Roll),
    Section("stage", Stage, shapes.Stage, most=1),
    Section("fights", Fight, shapes.Fight),
)
BY_NAME = {section.name: section for section in SECTIONS}
BY_MODEL = {section.model: section for section in SECTIONS}
BY_LABEL = {section.model._meta.label_lower: section for section in SECTIONS}

# The history says that a sheet changed hands. The number stands for a member, who is not in the file.
PLAYER = "player"
