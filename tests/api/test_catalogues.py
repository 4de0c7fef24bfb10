from tests.api.calls import SPIT, id_of, make, ok, problems


def test_the_books_five_items_follow_the_campaigns_own_and_are_read_only(gm, table):
    make(gm, table.api("items/"), name="Wand")
    rows = ok(gm.get(table.api("items/")))["results"]
    assert [row["site"] for row in rows] == [False] + [True] * 5
    theirs = table.api(f"items/{rows[1]['id']}/")
    assert gm.patch(theirs, {"armour": 5}).status_code == gm.delete(theirs).status_code == 403


def test_search_ignores_niqqud_and_case(gm, table):
    found = [
        len(ok(gm.get(table.api("items/"), {"q": q}))["results"]) for q in ("קָמֵעַ", "RESISTANCE", "%", "z\0")
    ]
    assert found == [1, 2, 0, 0]


def test_a_changed_item_changes_its_wearer_and_a_deleted_one_stays_on_the_sheet(gm, table, sheet):
    item = make(gm, table.api("items/"), name="Ring", effects=[{"value": 1}])
    make(gm, f"{sheet}inventory/", item=id_of(item))
    changed = ok(gm.patch(item, {"effects": [{"value": "3+", "tags": ["חומצה"]}]}))
    assert [(it["value"], it["tags"]) for it in changed["effects"]] == [(3, ["acid"])]
    assert (gm.delete(item).status_code, gm.get(item).status_code) == (204, 404)
    assert ok(gm.post(f"{sheet}rating/", {"check": SPIT}))["rating"] == 26


def test_an_effect_keeps_a_tag_that_the_campaign_has_dropped(gm, table, sheet):
    ok(gm.patch(table.api(), {"tags": ["cold"]}))
    body = {"name": "Frost", "effects": [{"value": 1, "tags": ["cold"]}]}
    rows = [make(gm, address, **body) for address in (table.api("items/"), f"{sheet}conditions/")]
    ok(gm.patch(table.api(), {"tags": []}))
    assert [gm.patch(row, body).status_code for row in rows] == [200, 200]
    assert list(problems(gm.post(table.api("items/"), body))) == ["effects.0.tags"]
