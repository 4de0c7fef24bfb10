import pytest

from campaign.adventures.services import add_scene, create_adventure
from campaign.encounters.services import create_encounter


@pytest.fixture
def adventure(table):
    return create_adventure(table.gm, name="Under the moss")


@pytest.fixture
def fight(table, adventure):
    """Adds a scene whose foes are worth this many points. The party of two is worth 20."""

    def fight(points, **plan):
        foes = {"foes": [{"tier": "rabble"}], "foes_adjustment": points - 3, "role": "finale"}
        return add_scene(table.gm, adventure, encounter=create_encounter(table.gm, **foes | plan))

    return fight
