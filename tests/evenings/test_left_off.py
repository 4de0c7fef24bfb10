from campaign.adventures.services import add_scene, create_adventure
from campaign.characters.services import change_character
from campaign.encounters.services import create_encounter
from campaign.table.services import fights
from tests.conftest import api_as, pages_as
from tests.evenings.play import lines, wait
from tests.pages import read, text


def test_scenes_and_status_follow_play_and_the_home_goes_on_from_there(table):
    gm, stage = pages_as(table.gm), table.page("table/stage/")
    adventure = create_adventure(table.gm, name="Under the moss", gm_notes="The worm is a god")
    temple = create_encounter(table.gm, foes=[{"name": "Priest", "tier": "epic"}])
    gate, pool, nest, end = (
        add_scene(table.gm, adventure, **it)
        for it in (
            {"name": "Gate"},
            {"name": "Pool", "chapter": "The deep"},
            {"name": "Nest"},
            {"name": "Temple", "encounter": temple},
        )
    )

    def marks():
        rows = api_as(table.gm).get(table.api(f"adventures/{adventure.pk}/scenes/")).json()["results"]
        adventure.refresh_from_db()
        return "".join(
            "p" if it["played"] else "s" if it["skipped"] else "-" for it in rows
        ), adventure.status

    assert read(gm.get(table.page())).one(id="continue").attrs["value"] == str(gate.pk)
    gm.post(stage, {"adventure": adventure.pk})
    assert marks() == ("----", "playing")
    gm.post(stage, {"scene": pool.pk})
    gm.post(stage, {"scene": gate.pk})
    assert marks() == ("----", "playing"), "A slip of the finger marks nothing."
    gm.post(stage, {"scene": nest.pk})
    assert marks() == ("ps--", "playing")
    assert lines(table, table.gm) == [["Gate.", "Nest."]]
    assert "The worm is a god" in text(gm.get(table.page("table/?open=adventure-notes")))

    wait(days=14)
    card = read(gm.get(table.page())).one(id="left-off")
    assert "Nest Under the moss · The deep · 1 of 4 scenes played Still ahead: Temple" in card.text
    assert card.one(id="continue").attrs["href"] == table.page("table/")
    assert "Nest" not in text(pages_as(table.player).get(table.page()))
    gm.post(stage, {"scene": ""})
    assert read(gm.get(table.page())).one(id="continue").attrs["value"] == str(nest.pk)
    gm.post(stage, {"adventure": adventure.pk})
    gm.post(stage, {"scene": end.pk})
    gm.post(stage, {"finish": end.pk})
    assert marks() == ("pspp", "finished")
    gm.post(table.page(f"adventures/scenes/{pool.pk}/mark/"), {"played": "no"})
    assert marks() == ("p-pp", "playing")


def test_the_record_of_fights_is_on_the_home_and_in_the_planner(table):
    encounter = create_encounter(table.gm, foes=[{"name": "Rat", "tier": "rabble"}])
    fights.end(table.gm, fights.start(table.gm, encounter), outcome="won")
    fight = fights.start(table.gm, encounter)
    for collapsed in (True, False):
        change_character(table.gm, table.noa, {"collapsed": collapsed})
    fights.end(table.gm, fight, outcome="won")
    for address in (table.page(), encounter.get_absolute_url()):
        record = read(pages_as(table.gm).get(address)).one(class_="track-record")
        assert record.text.endswith("2 won, one with a collapse")
    assert not read(pages_as(table.player).get(table.page())).all(class_="track-record")
