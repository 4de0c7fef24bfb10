import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.adventures.services import add_scene, change_adventure, create_check
from campaign.characters.services import change_character
from campaign.encounters.services import change_encounter
from campaign.home.sample import create_sample
from rules import READY_MADE, Dice
from tests import pages
from tests.conftest import api_as, new_user, pages_as

NORMAL, HARD, DANGEROUS = 14, 17, 22


def glance(table, adventure, **what_if):
    answer = api_as(table.gm).post(table.api(f"adventures/{adventure.pk}/glance/"), what_if)
    assert answer.status_code == 200, answer.data
    return answer.data["fights"]


def codes(fight):
    return {warning["code"] for warning in fight["warnings"] if not warning["acknowledged"]}


def test_a_dangerous_fight_is_too_hard_for_an_easy_adventure_wherever_it_is_shown(table, adventure, fight):
    encounter = fight(DANGEROUS).encounter
    gm = pages_as(table.gm)
    assert "too_hard_for_adventure" not in pages.warnings(gm.get(encounter.get_absolute_url()))
    change_adventure(table.gm, adventure, {"level": "easy"})
    for address in (encounter.get_absolute_url(), adventure.get_absolute_url()):
        assert "too_hard_for_adventure" in pages.warnings(gm.get(address))
    assert "too_hard_for_adventure" in codes(
        api_as(table.gm).get(table.api(f"encounters/{encounter.pk}/")).data
    )


@pytest.mark.parametrize(
    ("scenes", "warned_at"),
    [
        ([HARD, HARD], []),
        ([HARD, DANGEROUS, HARD], [2]),
        ([HARD, HARD, HARD, HARD], [3]),
        ([HARD, "talk", HARD, HARD], [2]),
        ([HARD, "rest", HARD, HARD], []),
        ([HARD, NORMAL, HARD, HARD], []),
        ([HARD, "avoid", HARD], []),
    ],
)
def test_three_hard_fights_in_a_row_get_our_own_warning(table, adventure, fight, scenes, warned_at):
    for scene in scenes:
        if scene in ("talk", "rest"):
            add_scene(table.gm, adventure, rest=scene == "rest")
        else:
            fight(DANGEROUS, purpose="avoid") if scene == "avoid" else fight(scene)
    fights = glance(table, adventure)
    assert [place for place, it in enumerate(fights) if "hard_fights_in_a_row" in codes(it)] == warned_at
    assert not any(fights[place]["warnings"][-1]["from_book"] for place in warned_at)


def test_an_acknowledged_run_returns_when_one_of_its_bands_changes(table, adventure, fight):
    first, _second, last = (fight(HARD) for _ in range(3))
    pages_as(table.gm).post(last.get_absolute_url() + "run/", {"acknowledged": "yes"})
    assert codes(glance(table, adventure)[-1]) == set()
    change_encounter(table.gm, first.encounter, {"foes_adjustment": DANGEROUS - 3})
    assert codes(glance(table, adventure)[-1]) == {"hard_fights_in_a_row"}


def test_a_supposition_starts_at_its_scene_and_changes_no_sheet(table, adventure, fight):
    _first, second = fight(NORMAL), fight(NORMAL)

    def powers(**what_if):
        return [it["now"]["party_power"] for it in glance(table, adventure, **what_if)]

    assert powers(exhaustion="severe", from_scene=second.pk) == [20, 14]
    assert powers(exhaustion="medium", tired=[table.noa.pk]) == [18, 18]
    assert powers(away=[table.noa.pk]) == [10, 10]
    assert powers(away=[table.noa.pk], from_scene=second.pk) == [20, 10]
    assert powers() == [20, 20]
    change_character(table.gm, table.noa, {"exhaustion": "severe"})
    assert powers(exhaustion="light") == [16, 16]
    assert powers(exhaustion="none") == [20, 20]


@pytest.mark.parametrize(
    ("path", "there", "back"),
    [
        ("characters/{noa}/", {"exhaustion": "severe"}, {"exhaustion": "none"}),
        ("characters/{noa}/", {"present": False}, {"present": True}),
        ("characters/{noa}/", {"retired": True}, {"retired": False}),
        ("encounters/{first}/", {"foes": {"adjustment": DANGEROUS - 3}}, {"foes": {"adjustment": HARD - 3}}),
    ],
)
def test_acknowledged_warnings_stay_back_when_the_band_leaves_and_returns(
    table, adventure, fight, path, there, back
):
    first, _second, last = (fight(HARD, role="ordinary") for _ in range(3))
    gm, note, run = api_as(table.gm), "hard_outside_milestone", "hard_fights_in_a_row"
    gm.patch(table.api(f"encounters/{first.encounter_id}/"), {"acknowledged": [note]})
    pages_as(table.gm).post(last.get_absolute_url() + "run/", {"acknowledged": "yes"})
    gm.patch(table.api(f"characters/{table.noa.pk}/"), {"exhaustion": "light"})
    gm.patch(table.api(f"characters/{table.noa.pk}/"), {"exhaustion": "none"})
    assert [codes(it) for it in glance(table, adventure)] == [set(), {note}, {note}]
    for body in (there, back):
        assert (
            gm.patch(table.api(path.format(noa=table.noa.pk, first=first.encounter_id)), body).status_code
            == 200
        )
    assert [codes(it) for it in glance(table, adventure)] == [{note}, {note}, {note, run}]


def test_a_supposition_is_never_called_now(table, adventure, fight):
    fight(NORMAL)
    text = pages.text(pages_as(table.gm).get(adventure.get_absolute_url(), {"exhaustion": "severe"}))
    assert "not a forecast" in text
    assert "Supposed: Dangerous, 100.0%" in text
    assert "Now" not in text


def test_a_supposition_about_a_stranger_is_refused(table, adventure):
    answer = api_as(table.gm).post(table.api(f"adventures/{adventure.pk}/glance/"), {"away": [0]})
    assert (answer.status_code, list(answer.data)) == (400, ["away"])


@pytest.mark.usefixtures("book_items")
def test_the_samples_finale_turns_too_deadly_once_the_party_is_tired():
    gm = create_sample(new_user("gm"))
    adventure = gm.campaign.adventures.get()
    address = f"/api/v1/campaigns/{gm.campaign_id}/adventures/{adventure.pk}/glance/"
    finale = api_as(gm).post(address, {"exhaustion": "medium"}).data["fights"][-1]
    assert adventure.scenes.count() == 5
    assert (finale["planned"]["band"], finale["now"]["band"]) == ("dangerous", "too_deadly")


def test_thirty_scenes_take_the_same_queries_as_three(table, adventure, fight, book_items):
    client = pages_as(table.gm)
    page, api = adventure.get_absolute_url(), table.api(f"adventures/{adventure.pk}/")

    def queries_with(scenes):
        while adventure.scenes.count() < scenes:
            scene = fight(HARD)
            scene.treasure.create(item=book_items["Athletics ring"])
            create_check(table.gm, scene=scene, check=READY_MADE["swim"], dice=Dice(2, 12))
        counts = []
        for address in (page, page + "print/", scene.get_absolute_url(), api + "scenes/", api + "glance/"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            counts.append(len(queries))
        return counts

    assert queries_with(3) == queries_with(30)
