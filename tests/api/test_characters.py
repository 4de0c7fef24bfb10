import pytest

from tests.api.calls import SPIT, codes, make, ok, problems


def test_a_character_needs_only_a_name(gm, table):
    made = ok(gm.post(table.api("characters/"), {"name": "Ori", "attributes": {"כח": 15}}), 201)
    assert (
        sorted(made["attributes"].values()) == [10] * 7 + [made["attributes"]["strength"]] == [10] * 7 + [15]
    )
    assert (made["player"], made["exhaustion"], made["present"]) == (None, "none", True)


def test_a_sheet_goes_to_a_member_and_to_nobody_else(gm, sheet):
    assert ok(gm.patch(sheet, {"player": "other"}))["player"] == "other"
    assert list(problems(gm.patch(sheet, {"player": "outsider"}))) == ["player"]
    assert ok(gm.patch(sheet, {"player": None}))["player"] is None


def test_a_player_sees_only_the_sheets_that_are_theirs(player, table):
    make(player, table.api("characters/"), name="Ori")
    assert [row["name"] for row in ok(player.get(table.api("characters/")))["results"]] == ["Kariol", "Ori"]
    noa = table.api(f"characters/{table.noa.pk}/")
    answers = [player.get(noa), player.patch(noa, {}), player.post(f"{noa}rating/", {"check": SPIT})]
    answers += [player.get(f"{noa}inventory/"), player.get(f"{noa}conditions/")]
    assert {answer.status_code for answer in answers} == {404}


def test_a_patch_keeps_what_it_does_not_name(gm, table, sheet):
    ok(gm.patch(table.api(), {"skills": ["Stealth"]}))
    expected = ok(gm.get(sheet))
    expected["attributes"]["luck"], expected["skills"]["Stealth"] = 4, 2
    assert ok(gm.patch(sheet, {"attributes": {"luck": 4}, "skills": {"stealth": 2}})) == expected
    assert ok(gm.patch(sheet, {"skills": {"אתלטיקה": 0}}))["skills"] == {"Stealth": 2}


def test_an_empty_form_changes_nothing(gm, sheet):
    before = ok(gm.get(sheet))
    assert ok(gm.generic("PATCH", sheet, CONTENT_TYPE="application/x-www-form-urlencoded")) == before


@pytest.mark.parametrize("change", [{"gm_notes": ""}, {"player": "other"}, {"retired": True}, {"ally": True}])
def test_some_keys_are_the_gms_alone(player, sheet, change):
    assert player.patch(sheet, {"name": "Changed", **change}).status_code == 403
    assert ok(player.get(sheet))["name"] == "Kariol"


@pytest.mark.parametrize(
    ("setting", "change"),
    [("players_edit_scores", {"attributes": {"luck": 18}}), ("players_edit_state", {"exhaustion": "light"})],
)
def test_a_player_edits_within_what_the_gm_allows(gm, player, table, sheet, setting, change):
    for allowed, status in ((False, 403), (True, 200)):
        ok(gm.patch(table.api(), {setting: allowed}))
        assert player.patch(sheet, change).status_code == status


def test_a_misspelt_skill_or_tag_is_refused_rather_than_matching_nothing(gm, sheet):
    assert "Athletics" in problems(gm.patch(sheet, {"skills": {"atletics": 1}}))["skills"]
    assert "Acid" in problems(gm.post(f"{sheet}rating/", {"check": SPIT | {"tags": ["acidd"]}}))["check.tags"]


def test_shock_brings_its_own_penalty_and_counts_once_in_either_language(gm, sheet):
    for name in ("Partial shock", "הלם חלקי"):
        make(gm, f"{sheet}conditions/", name=name)
    assert ok(gm.post(f"{sheet}rating/", {"check": SPIT}))["rating"] == 19


def test_warnings_and_gm_notes_are_for_the_gm_alone(gm, player, sheet):
    assert ok(gm.patch(sheet, {"gm_notes": "A spy"}))["gm_notes"] == "A spy"
    assert "gm_notes" not in ok(player.get(sheet))
    question = {"check": SPIT, "dice": "20d12"}
    assert [codes(ok(it.post(f"{sheet}rating/", question))) for it in (gm, player)] == [["long_odds"], []]
