import pytest

from campaign.adventures.services import add_scene, change_scene, create_adventure, create_check
from campaign.campaigns.models import PLAYER, Member
from campaign.campaigns.services import create_campaign
from campaign.catalogues.services import create_entry
from campaign.characters.services import create_character
from campaign.core.markdown import render
from campaign.creatures.models import Creature
from campaign.encounters.models import Encounter
from campaign.items.models import Item
from rules import READY_MADE, Dice
from tests import pages
from tests.conftest import api_as, pages_as


def names(adventure):
    return [(scene.position, scene.name) for scene in adventure.scenes.all()]


@pytest.mark.parametrize(
    ("moved", "sent", "order"),
    [("c", {"to": 1}, "cab"), ("a", {"by": 1}, "bac"), ("a", {"by": -1}, "abc"), ("a", {"to": 99}, "bca")],
)
def test_scenes_move_by_a_step_or_to_a_place(table, adventure, moved, sent, order):
    scenes = {name: add_scene(table.gm, adventure, name=name) for name in "abc"}
    pages_as(table.gm).post(scenes[moved].get_absolute_url() + "move/", sent)
    assert names(adventure) == list(enumerate(order, start=1))


def test_a_deleted_scene_closes_its_gap_and_leaves_its_encounter(table, adventure, fight):
    first, _second = fight(10), fight(10)
    pages_as(table.gm).post(first.get_absolute_url() + "delete/")
    assert names(adventure) == [(1, "Scene 2")]
    assert table.campaign.encounters.count() == 2


def test_an_encounter_belongs_to_one_scene(table, adventure, fight):
    body = {"name": "Again", "encounter": fight(10).encounter_id}
    answer = api_as(table.gm).post(table.api(f"adventures/{adventure.pk}/scenes/"), body)
    assert (answer.status_code, list(answer.data)) == (400, ["encounter"])
    assert adventure.scenes.count() == 1


def test_the_later_of_two_gms_on_one_scene_is_told_and_keeps_their_text(table, adventure):
    scene, client = add_scene(table.gm, adventure), pages_as(table.gm)
    change_scene(table.gm, scene, {"read_aloud": "Fog"})
    opened = pages.form_values(client.get(scene.get_absolute_url()), "seen")
    change_scene(table.gm, scene, {"read_aloud": "Mist"})
    answer = pages.send(client, scene.get_absolute_url(), opened | {"read_aloud": "Smoke"})
    assert "Their version Mist" in pages.problems(answer)
    assert pages.form_values(answer, "seen")["read_aloud"] == "Smoke"
    scene.refresh_from_db()
    assert scene.read_aloud == "Mist"


def test_markdown_gives_emphasis_and_nothing_that_runs_or_loads():
    html = render(
        "**Run** <script>x</script> [a](javascript:x) ![b](http://example.test/b.png)\n\na|b\n-:|-\n1|2"
    )
    assert "<strong>Run</strong>" in html
    assert "<table" in html
    assert not any(unsafe in html for unsafe in ("<script", 'href="javascript', "<img", "style="))


def test_deleting_treasure_says_where_it_is_and_leaves_it_there(table, adventure):
    item = create_entry(Item, table.gm, name="Moon ring")
    scene, client = add_scene(table.gm, adventure, name="The pool", treasure=[item]), pages_as(table.gm)
    assert "The pool" in pages.text(client.get(item.get_absolute_url() + "delete/"))
    client.post(item.get_absolute_url() + "delete/")
    assert "Moon ring" not in pages.text(client.get(table.page("items/")))
    assert "Moon ring" in pages.text(client.get(scene.get_absolute_url()))


def test_an_archived_adventure_can_be_restored(table, adventure):
    client = pages_as(table.gm)
    client.post(adventure.get_absolute_url() + "archive/", {"archived": "yes"})
    assert (
        adventure.name in pages.read(client.get(table.page("adventures/"))).one("details", id="archive").text
    )
    client.post(adventure.get_absolute_url() + "archive/", {"archived": "no"})
    assert pages.read(client.get(table.page("adventures/"))).all("details", id="archive") == []


def test_a_duplicated_scene_follows_its_original_with_an_encounter_of_its_own(table, adventure, fight):
    first, _second = fight(10), fight(12)
    pages.submit(pages_as(table.gm), first.get_absolute_url() + "copy/", {}, having="target")
    assert names(adventure) == [(1, "Scene 1"), (2, "Scene 1 (copy)"), (3, "Scene 2")]
    assert len({scene.encounter_id for scene in adventure.scenes.all()}) == 3


def test_a_copy_in_another_campaign_is_rated_against_that_party_and_stands_alone(table, adventure, fight):
    troll = create_entry(Creature, table.gm, name="Troll", tier="challenging")
    ring = create_entry(Item, table.gm, name="Moon ring", effects=[{"value": -2, "hidden": True}])
    scene = fight(3, foes=[{"creature": troll.pk, "name": "Troll", "tier": "challenging"}])
    change_scene(table.gm, scene, {"treasure": [ring, ring]})
    create_check(table.gm, scene=scene, check=READY_MADE["swim"], dice=Dice(2, 12))
    other = create_campaign(table.gm.user, "Thursdays")
    create_character(other, name="Alone")

    client = api_as(table.gm)
    made = client.post(table.api(f"adventures/{adventure.pk}/copy/"), {"campaign": other.campaign_id}).data
    client.delete(table.api())

    there = f"/api/v1/campaigns/{other.campaign_id}/"
    assert client.get(f"{there}adventures/{made['id']}/glance/").data["fights"][0]["now"]["percent"] == 100.0
    assert [(item.name, item.cursed) for item in other.campaign.items.all()] == [("Moon ring", True)]
    assert other.campaign.prepared_checks.get().scene.treasure.count() == 2


def test_nothing_is_copied_into_a_campaign_that_the_gm_does_not_run(table, fight):
    address = table.api(f"encounters/{fight(10).encounter_id}/copy/")
    answer = api_as(table.gm).post(address, {"campaign": table.outsider.campaign_id})
    assert (answer.status_code, list(answer.data)) == (400, ["campaign"])
    assert Encounter.objects.count() == 1


def test_a_gm_who_plays_in_another_campaign_is_not_offered_its_adventures(table, adventure, fight):
    Member.objects.create(campaign=table.outsider.campaign, user=table.gm.user, role=PLAYER)
    create_adventure(table.outsider, name="Their secret plan")
    offered = pages.text(pages_as(table.gm).get(f"{fight(1).get_absolute_url()}copy/"))
    assert adventure.name in offered
    assert "Their secret plan" not in offered
