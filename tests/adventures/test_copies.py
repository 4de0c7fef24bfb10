import pytest
from django.core.exceptions import ValidationError

from campaign.adventures.services import add_scene, create_check
from campaign.adventures.services.copies import copy_adventure
from campaign.campaigns.services import change_campaign
from campaign.catalogues.services import create_entry
from campaign.characters.services import save_condition
from campaign.core.fields import MAX_TERMS
from campaign.items.models import Item
from rules import Check, Dice


@pytest.fixture
def runes(table, adventure):
    change_campaign(table.gm, {"skills": ["Runes", "Cooking"], "tags": ["Spores", "Cold", "Rust"]})
    daze = save_condition(table.gm, name="Daze", effects=[{"value": -1, "tags": ["Cold"]}], rounds=2)
    ring = create_entry(Item, table.gm, name="Ring", effects=[{"value": 1, "tags": ["Rust", "Unlisted"]}])
    scene = add_scene(table.gm, adventure, treasure=[ring])
    check = Check("skill_check", ["intelligence"], "Runes", ["Spores"])
    return create_check(
        table.gm, scene=scene, check=check, dice=Dice(3, 12), on_failure="1d6", condition=daze
    )


def test_a_copy_brings_the_skills_tags_and_conditions_that_it_names_once(table, adventure, runes):
    target = table.outsider.campaign
    change_campaign(table.outsider, {"tags": ["SPORES"]})
    skills, tags = set(target.skills), set(target.tags)
    for _twice in range(2):
        copy_adventure(table.outsider, adventure)
    target.refresh_from_db()
    assert (set(target.skills) - skills, set(target.tags) - tags) == ({"Runes"}, {"Cold", "Rust"})
    daze = target.saved_conditions.get()
    assert daze.facts() == runes.condition.facts()
    assert [(it.on_failure, it.condition) for it in target.prepared_checks.all()] == [("1d6", daze)] * 2


def test_a_copy_beside_the_original_shares_its_condition(table, adventure, runes):
    assert copy_adventure(table.gm, adventure).scenes.get().checks.get().condition == runes.condition


def test_a_campaign_with_no_room_for_a_skill_gets_nothing(table, adventure, runes):
    change_campaign(table.outsider, {"skills": [f"Skill {it}" for it in range(MAX_TERMS - 1)]})
    with pytest.raises(ValidationError, match="Runes"):
        copy_adventure(table.outsider, adventure)
    assert not table.outsider.campaign.adventures.exists()
