from campaign.characters.services import change_character
from campaign.journal.services import create_page
from tests.conftest import api_as, pages_as
from tests.pages import read


def names(table, member, query=""):
    listed = read(pages_as(member).get(table.page(f"journal/?{query}"))).one(id="pages")
    return [it.text for it in listed.all("strong")]


def test_a_page_is_for_the_gms_for_everyone_or_for_chosen_characters(table):
    gm, kariol, noa = api_as(table.gm), table.kariol, table.noa
    mayor, _town, letter = (
        gm.post(table.api("journal/"), {"text": "Known %% not %%", "gm_notes": "Secret", **page}).json()["id"]
        for page in (
            {"name": "Mayor", "kind": "person"},
            {"name": "Town", "everyone": True},
            {"name": "Letter", "characters": [kariol.pk]},
        )
    )
    assert names(table, table.player) == names(table, table.gm, f"who={kariol.pk}") == ["Letter", "Town"]
    assert names(table, table.other_player) == ["Town"]
    for query in ("who=gm", "kind=person", "q=MAY&who=0"):
        assert names(table, table.gm, query) == ["Mayor"]
    player, url = api_as(table.player), table.api(f"journal/{letter}/")
    got = player.get(url).json()
    assert (got["text"], "gm_notes" in got) == ("Known", False)
    assert player.patch(url, {"text": "Mine"}).status_code == player.delete(url).status_code == 403

    for page, values in ((mayor, {"tell": noa.pk}), (letter, {"forget": kariol.pk})):
        pages_as(table.gm).post(table.page(f"journal/{page}/known/"), values)
    assert names(table, table.player) == ["Town"]
    change_character(table.gm, noa, {"player": table.player})
    assert names(table, table.player) == ["Mayor", "Town"]


def test_players_write_for_themselves_and_for_the_party(table):
    player = pages_as(table.player)
    for page in ({"name": "Diary"}, {"name": "Debts", "everyone": "on", "gm_notes": "Ignored"}):
        values = read(player.get(table.page("journal/new/"))).one("main").one("form").values()
        assert player.post(table.page("journal/new/"), values | page).status_code == 302
    create_page(table.gm, name="Town", everyone=True)
    assert (
        names(table, table.player, "who=mine") == names(table, table.gm, "who=players") == ["Debts", "Diary"]
    )
    assert names(table, table.other_player) == ["Debts", "Town"]
    debts = table.campaign.pages.get(name="Debts", gm_notes="")
    assert pages_as(table.other_player).get(f"{debts.get_absolute_url()}edit/").status_code == 404
    url = table.api(f"journal/{debts.pk}/")
    assert api_as(table.player).patch(url, {"characters": [table.kariol.pk]}).status_code == 403
    assert api_as(table.player).patch(url, api_as(table.player).get(url).json()).status_code == 200
    assert api_as(table.player).delete(url).status_code == 204


def test_numbers_in_names_are_sorted_as_numbers(table):
    ordered = ["alley", "Room 2", "Room 2, door 9", "room 02, door 11", "Room 10"]
    for name in reversed(ordered):
        create_page(table.gm, name=name)
    assert names(table, table.gm) == names(table, table.gm, "order=newest") == ordered


def test_deleting_a_page_in_use_says_where_first(table):
    hila = create_page(table.player, name="Hila", everyone=True)
    create_page(table.gm, name="The mayor", gm_notes="Owes [[Hila]].")
    gm, url = pages_as(table.gm), f"{hila.get_absolute_url()}delete/"
    asked = gm.post(url)
    assert "The mayor" in read(asked).one(id="in-use").text
    assert "mayor" not in pages_as(table.player).get(url).text
    refused = api_as(table.gm).delete(table.api(f"journal/{hila.pk}/"))
    assert (refused.status_code, "The mayor" in refused.text) == (400, True)
    assert gm.post(url, read(asked).one("main").one("form").values()).status_code == 302
    again = create_page(table.gm, name="Hila")
    assert api_as(table.gm).delete(table.api(f"journal/{again.pk}/?in_use=true")).status_code == 204
    assert names(table, table.gm) == ["The mayor"]


def test_two_edit_a_page_in_place_and_a_reader_cannot(table):
    page = create_page(table.player, name="Debts", text="Rope.", everyone=True)
    url, gm, writer = page.get_absolute_url(), pages_as(table.gm), pages_as(table.player)
    gms, writers = (read(it.get(url)).one(id="page-texts").values() for it in (gm, writer))
    writer.post(url, writers | {"text": "Rope.\nLamp.", "gm_notes": "Paid"})
    assert gm.post(url, gms | {"text": "Rope. %% A secret"}).status_code == 200
    gm.post(url, gms | {"gm_notes": "Never paid"})
    assert pages_as(table.other_player).post(url, writers | {"text": ""}).status_code == 404
    page.refresh_from_db()
    assert (page.text, page.gm_notes) == ("Rope.\nLamp.", "Never paid")
