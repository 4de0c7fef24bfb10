import re
from html import unescape
from io import BytesIO

import pytest

from campaign.adventures.models import PreparedCheck
from campaign.adventures.services import add_scene, create_adventure, create_check
from campaign.adventures.services.copies import copy_adventure
from campaign.campaign_files.exporting import export_campaign
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns.services import create_campaign
from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from campaign.table.models import RollCall, Throw
from rules import READY_MADE, Dice
from tests.conftest import api_as, pages_as
from tests.pages import problems, submit, text

SPIT = {
    "name": "Acid spit",
    "check": READY_MADE["dodge_spit"],
    "dice": Dice(3, 12),
    "on_failure": "2d6 burns",
}


@pytest.fixture
def worm(table):
    worm = create_entry(
        Creature,
        table.gm,
        name="Moss worm",
        tier="challenging",
        notes="**Flees** from fire, for 1ק4 rounds. [3d6](https://example.org/2d6) <b>d8</b>",
        attributes={"wisdom": 7},
        free_fields=[{"name": "Bite", "value": "1d8+2"}],
    )
    create_check(table.gm, creature=worm, **SPIT)
    return worm


def buttons(response, name):
    found = re.findall(rf'formaction="([^"]+)" name="{name}" value="([^"]+)"', response.content.decode())
    return {value: unescape(address) for address, value in found}


def test_a_gm_gives_a_creature_scores_skills_and_counters(table):
    gm = pages_as(table.gm)
    typed = {"name": "Guard", "tier": "routine", "wisdom": "11", "luck": "0", "counters-0-name": "HP"}
    typed |= {"counters-0-value": "9", "skills-0-name": "אתלטיקה", "skills-0-rank": "2"}
    submit(gm, table.page("creatures/new/"), typed)
    guard = Creature.objects.get()
    assert (guard.attributes, guard.skills) == ({"wisdom": 11, "luck": 0}, {"athletics": 2})
    edit = f"{guard.get_absolute_url()}edit/"
    assert "given twice" in problems(submit(gm, edit, {"skills-1-name": "athletics", "skills-1-rank": "1"}))
    submit(gm, edit, {"luck": "", "strength": "15"})
    assert "HP 9 Strength 15 Wisdom 11 Athletics 2" in text(gm.get(guard.get_absolute_url()))
    assert Creature.objects.get().attributes == {"wisdom": 11, "strength": 15}


def test_one_tap_throws_the_dice_in_its_texts_for_the_gm_alone(table, worm):
    gm = pages_as(table.gm)
    page = gm.get(worm.get_absolute_url())
    assert b"<strong>Flees</strong>" in page.content
    assert b"<b><button" not in page.content
    dice = buttons(page, "throw")
    assert list(dice) == ["1d8+2", "1d4", "1d8", "2d6"]
    gm.post(dice["1d8+2"], {"throw": "1d8+2"})
    assert list(Throw.objects.values_list("name", "dice", "private")) == [("Bite", "1d8+2", True)]


def test_one_tap_calls_its_check_for_everyone(table, worm):
    gm = pages_as(table.gm)
    [(check, address)] = buttons(gm.get(worm.get_absolute_url()), "prepared").items()
    gm.post(address, {"prepared": check})
    call = RollCall.objects.get()
    assert (call.name, call.on_failure, call.characters.count()) == ("Acid spit", "2d6 burns", 2)
    assert "Waiting for rolls at the table" in text(gm.get(worm.get_absolute_url()))


def test_its_card_opens_from_the_planner_and_the_scene_and_is_on_the_prints(table, worm):
    nest = create_encounter(table.gm, foes=[{"creature": worm.pk, "name": "Worm", "tier": "deadly"}] * 2)
    scene, gm = add_scene(table.gm, create_adventure(table.gm), encounter=nest), pages_as(table.gm)
    gm.post(table.page("table/stage/"), {"scene": scene.pk})
    for url in (nest.get_absolute_url(), table.page("table/")):
        assert f'href="{worm.get_absolute_url()}"' in gm.get(url).content.decode()
    for url in (
        scene.get_absolute_url(),
        *(f"{it.get_absolute_url()}print/" for it in (nest, scene.adventure)),
    ):
        shown = text(gm.get(url))
        assert [shown.count(it) for it in ("from fire", "Bite 1d8+2", "Acid spit", "2d6 burns")] == [1] * 4


def test_a_site_creature_is_read_with_each_campaigns_own_checks(table):
    dragon = Creature.objects.create(name="Dragon", tier="epic", notes="Sleeps on gold")
    create_check(table.outsider, creature=dragon, **SPIT | {"name": "Their breath"})
    gm, body = api_as(table.gm), {"check": {"kind": "save", "attributes": ["luck"]}, "dice": "d20"}
    made = gm.post(table.api("checks/"), body | {"name": "Our breath", "creature": dragon.pk}).json()
    assert made["creature"] == dragon.pk
    shown = text(pages_as(table.gm).get(table.page(f"creatures/{dragon.pk}/")))
    assert [it in shown for it in ("Sleeps on gold", "Our breath", "Their breath")] == [True, True, False]
    copy = gm.post(table.api(f"creatures/{dragon.pk}/copy/")).json()["id"]
    assert [it["name"] for it in gm.get(table.api(f"checks/?creature={copy}")).json()["results"]] == [
        "Our breath"
    ]
    dragon.delete()
    assert PreparedCheck.objects.count() == 3


def test_its_checks_are_found_by_search_and_go_when_it_is_deleted(table, worm):
    gm = api_as(table.gm)
    assert worm.get_absolute_url() in gm.get(table.api("search/?q=acid spit")).content.decode()
    assert "Acid spit" not in text(pages_as(table.gm).get(table.page("adventures/")))
    assert "deleted with it: Acid spit" in text(pages_as(table.gm).get(f"{worm.get_absolute_url()}delete/"))
    gm.delete(table.api(f"creatures/{worm.pk}/"))
    assert not PreparedCheck.objects.exists()


def test_a_check_is_a_scenes_or_a_creatures(table, worm):
    scene, gm = add_scene(table.gm, create_adventure(table.gm)), api_as(table.gm)
    url = table.api(f"checks/{worm.checks.get().pk}/")
    assert gm.patch(url, {"scene": scene.pk, "creature": worm.pk}).status_code == 400
    foreign = create_entry(Creature, table.outsider, name="Theirs", tier="epic")
    assert gm.patch(url, {"creature": foreign.pk}).status_code == 400
    assert gm.patch(url, {"scene": scene.pk}).json()["creature"] is None


def test_a_creature_and_its_checks_travel_once_with_a_copied_adventure(table, worm):
    dragon = Creature.objects.create(name="Dragon", tier="epic")
    create_check(table.gm, creature=dragon, **SPIT | {"name": "Breath"})
    adventure, target = create_adventure(table.gm), create_campaign(table.gm.user, "The sequel")
    foes = [{"creature": it.pk, "tier": "deadly"} for it in (worm, dragon)]
    for _scene in range(2):
        add_scene(table.gm, adventure, encounter=create_encounter(table.gm, foes=foes))
    copy_adventure(target, adventure)
    copy = target.campaign.creatures.get()
    assert (copy.notes, copy.attributes, copy.free_fields) == (worm.notes, worm.attributes, worm.free_fields)
    checks = target.campaign.prepared_checks.values_list("name", "creature", "on_failure")
    assert list(checks) == [("Acid spit", copy.pk, "2d6 burns"), ("Breath", dragon.pk, "2d6 burns")]
    assert [list(it.creature_names) for it in target.campaign.encounters.all()] == [[copy.pk, dragon.pk]] * 2


def test_the_campaign_file_keeps_its_checks_and_rolls_and_the_throws(table, worm):
    gm = api_as(table.gm)
    gm.post(table.api("throws/"), {"dice": "d4-9", "private": True})
    gm.post(table.api(f"creatures/{worm.pk}/rolls/"), {"ready_made": "common_sense", "dice": "d20"})
    export_campaign(table.campaign.pk, file := BytesIO())
    copy = import_campaign(BytesIO(file.getvalue()), table.gm.user)
    assert copy.prepared_checks.get().creature == copy.creatures.get(attributes={"wisdom": 7})
    for rows in ("throws", "creature-rolls"):
        [ours], [theirs] = (
            gm.get(f"/api/v1/campaigns/{it.pk}/{rows}/").json()["results"] for it in (table.campaign, copy)
        )
        assert theirs | {"id": ours["id"]} == ours
