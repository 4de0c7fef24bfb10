"""An adventure on paper."""

import re

from campaign.adventures.services import add_scene, add_treasure, create_adventure, create_check
from campaign.catalogues.services import create_entry
from campaign.encounters.services import create_encounter
from campaign.items.models import Item
from rules import READY_MADE, Dice
from tests.conftest import pages_as
from tests.pages import text
from tests.pictures.files import new_picture


def test_it_holds_what_the_gm_needs_at_the_table_and_only_the_chosen_dice(table):
    gm, chart = table.gm, new_picture(table.gm)
    wand = create_entry(Item, gm, name="Wand", appearance="A twig", description="It **crackles**", charges=3)
    foes = [{"name": "Guard", "tier": "routine", "count": 4}]
    fog = create_encounter(gm, foes=foes, party_penalty=2, party_penalty_name="Fog", way_out="The well")
    scene = add_scene(gm, create_adventure(gm), encounter=fog, treasure=[wand, wand], pictures=[chart])
    add_treasure(gm, scene, name="Gold", quantity=40)
    create_check(gm, scene=scene, check=READY_MADE["swim"], dice=Dice(3, 12), on_failure="Swept away")
    answer = pages_as(gm).get(f"{scene.adventure.get_absolute_url()}print/")
    printed = text(answer)
    once = (
        "Guard ×4",
        "Fog",
        "The well",
        "Swept away",
        "A twig",
        "It crackles",
        "Charges: 3",
        "Gold ×40",
        "Kariol",
    )
    assert [it for it in once if printed.count(it) != 1] == []
    assert re.findall(r"\dd\d+", printed) == ["3d12"]
    assert chart.get_absolute_url() in answer.text
