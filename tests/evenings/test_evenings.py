from datetime import UTC, timedelta
from importlib import import_module
from io import BytesIO

import pytest
from django.apps import apps
from django.utils import timezone

from campaign.adventures.services import add_scene, create_adventure
from campaign.campaign_files.exporting import export_campaign
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.encounters.services import create_encounter
from campaign.evenings.models import Evening
from campaign.table.services import fights
from campaign.table.services.rolls import roll_alone
from rules import READY_MADE, Dice
from tests.conftest import api_as, pages_as
from tests.evenings.play import evenings, jump, lines, wait
from tests.pages import form_values, keep, problems, read, send, submit, text
from tests.table.calls import call, roll

PIT = "The pit. Success: Kariol. 19 against 23: Athletics made the difference."


def ambush(table):
    foes = [{"name": "Goblin", "tier": "routine", "count": 2}, {"name": "Assassin", "tier": "routine"}]
    fight = fights.start(table.gm, create_encounter(table.gm, name="The traitor's ambush", foes=foes))
    fights.mark(table.gm, fight, 0, "reveal")
    fights.end(table.gm, fight, outcome="won", round=4, notes="Ovadia paid them")


def test_play_opens_an_evening_and_each_reads_their_own(table):
    gm = api_as(table.gm)
    scene = add_scene(table.gm, create_adventure(table.gm, name="Under the moss"), name="The mayor's lie")
    fights.set_stage(table.gm, {"scene": scene})
    assert (lines(table, table.gm), lines(table, table.player)) == ([["The mayor's lie."]], [])
    jump(table)
    roll(table, table.player, call(table, table.kariol, name="The hidden trap", blind=True), table.kariol)
    ambush(table)
    pages_as(table.gm).post(table.page("evenings/notes/new/"), {"text": "Hila lies"})
    gm.post(table.api("notes/"), {"text": "They promised a gland %% a fake %%", "shared": True})

    [told] = evenings(table, table.gm)
    assert [it["kind"] for it in told["events"]] == ["visits", "rolls", "rolls", "fights", "notes", "notes"]
    assert told["events"][3]["gm_notes"] == "Ovadia paid them"
    common = ["A fight against Goblin (2). Victory, after 4 rounds.", "They promised a gland"]
    assert lines(table, table.player) == [[PIT, *common]]
    assert lines(table, table.other_player) == [common]
    assert set(evenings(table, table.player)[0]["events"][0]) == {"kind", "at", "text", "written", "note"}

    address = f"evenings/{told['id']}/"
    gm.patch(table.api(address), {"name": "the bridge", "recap": "They met **[[Hila]]**. %% a spy %%"})
    for_chat = "Evening 1: the bridge\n\nThey met Hila.\n\n" + "\n".join(f"• {it}" for it in common)
    for member in (table.gm, table.player):
        assert api_as(member).get(table.api(f"{address}text/")).json() == {"text": for_chat}
        assert for_chat in pages_as(member).get(table.page(f"{address}for-everyone/")).text
        assert PIT in text(pages_as(member).get(table.page())).replace(" .", ".")


def test_a_long_pause_ends_an_evening_and_a_secret_one_takes_no_number(table):
    jump(table)
    wait(hours=5)
    jump(table)
    wait(days=3)
    api_as(table.gm).post(table.api("notes/"), {"text": "An idea"})
    assert "The pit" in text(pages_as(table.gm).get(table.page()))
    wait(days=3)
    jump(table)
    told = evenings(table, table.gm)
    assert [(it["number"], len(it["events"])) for it in told] == [(2, 1), (None, 1), (1, 2)]
    assert [it["number"] for it in evenings(table, table.player)] == [2, 1]
    assert pages_as(table.player).get(table.page(f"evenings/{told[1]['id']}/")).status_code == 404
    api_as(table.gm).patch(table.api(f"evenings/{told[1]['id']}/"), {"recap": "Played on paper."})
    assert [it["number"] for it in evenings(table, table.player)] == [3, 2, 1]


def test_a_roll_from_a_sheet_makes_no_evening_but_counts_in_one(table):
    def try_the_dice():
        body = {"check": {"kind": "save", "attributes": ["luck"]}, "dice": "1d20", "total": 20}
        sent = api_as(table.player).post(
            table.api(f"characters/{table.kariol.pk}/rolls/"), body, format="json"
        )
        assert sent.status_code == 201

    try_the_dice()
    assert evenings(table, table.gm) == []
    wait(days=3)
    api_as(table.gm).post(table.api("notes/"), {"text": "An idea"})
    try_the_dice()
    assert evenings(table, table.player) == []
    wait(days=3)
    try_the_dice()
    jump(table)
    for _ in range(2):
        wait(hours=5)
        try_the_dice()
    assert [(it["number"], it["other_rolls"]) for it in evenings(table, table.player)] == [(1, 3)]


def test_an_evening_goes_when_its_play_is_undone(table):
    fights.start(table.gm, name="A slip")
    assert lines(table, table.gm) == [["A slip. It is not over."]]
    history.undo(table.gm, history.entries(table.gm).first())
    assert lines(table, table.gm) == []


def test_a_line_is_reworded_or_left_out(table):
    ambush(table)
    [told], gm = evenings(table, table.gm), pages_as(table.gm)
    here, before = table.page(f"evenings/{told['id']}/"), lines(table, table.player)
    page = read(gm.get(here))
    [reword] = [it.attrs["href"] for it in page.all("a") if "reword/" in it.attrs["href"]]
    submit(gm, reword, {"text": "Ovadia's men lost"})
    assert (lines(table, table.gm), lines(table, table.player)) == ([["Ovadia's men lost"]], before)
    submit(gm, reword, {"text": "The bridge was taken", "shared": "yes"})
    assert lines(table, table.player) == [["The bridge was taken"]]

    key = page.one("button", name="line").attrs["value"]
    gm.post(f"{here}strike/", {"line": key})
    assert lines(table, table.player) == []
    gm.post(f"{here}strike/", {"restore": key})
    gm.post(table.page(f"evenings/notes/{table.campaign.evening_notes.get().pk}/delete/"))
    assert lines(table, table.player) == before
    for bad in ("", "fights@2020-01-01T00:00:00+00:00", "fights@0001-01-01T00:00:00+05:00", "\0@x"):
        assert "no longer in the evening" in gm.post(f"{here}strike/", {"line": bad}).text


def test_evenings_are_split_joined_and_deleted(table):
    gm = api_as(table.gm)
    jump(table)
    ambush(table)
    [first], whole = evenings(table, table.gm), lines(table, table.player)
    here = table.api(f"evenings/{first['id']}/")
    assert gm.post(f"{here}split/", {"at": first["events"][0]["at"]}).status_code == 400
    assert gm.post(f"{here}merge/").status_code == 400
    second = gm.post(f"{here}split/", {"at": first["events"][1]["at"]}).json()
    assert (second["number"], lines(table, table.player)) == (2, [whole[0][1:], whole[0][:1]])
    gm.post(table.api("notes/"), {"text": "Late", "evening": first["id"]})
    assert lines(table, table.gm)[1] == [PIT, "Late"]

    gm.patch(here, {"name": "Pit", "recap": "One."})
    gm.patch(table.api(f"evenings/{second['id']}/"), {"name": "Bridge", "recap": "Two."})
    joined = gm.post(table.api(f"evenings/{second['id']}/merge/")).json()
    assert (joined["name"], joined["recap"]) == ("Pit", "One.\n\nBridge\n\nTwo.")
    assert lines(table, table.player) == whole

    assert api_as(table.player).delete(here).status_code == 403
    assert gm.delete(here).status_code == 204
    jump(table)
    assert lines(table, table.gm) == [[PIT]]
    assert evenings(table, table.player)[0]["number"] == 1


def test_the_next_date_is_typed_in_a_zone_and_downloads(table):
    gm, player, form = pages_as(table.gm), pages_as(table.player), table.page("evenings/next/")
    at = (timezone.now() + timedelta(days=7)).replace(hour=18, minute=0, second=0, microsecond=0, tzinfo=UTC)
    for typed in ("2020-01-01T20:00", "0001-01-01T00:00", "9999-12-31T23:59", "soon"):
        assert problems(gm.post(form, {"at": typed, "offset": "120"}))
    place = "אצל דנה, ליד הגשר; " * 4 + "ב"
    gm.post(form, {"at": f"{at:%Y-%m-%d}T20:00", "offset": "120", "place": place})
    assert read(player.get(table.page())).one(data_local="next").attrs["datetime"] == at.isoformat()
    file = player.get(table.page("evenings/next.ics")).content
    assert max(map(len, file.split(b"\r\n"))) <= 75
    rows = file.decode().replace("\r\n ", "").split("\r\n")
    assert f"DTSTART:{at:%Y%m%d}T180000Z" in rows
    assert "LOCATION:" + place.replace(",", "\\,").replace(";", "\\;") in rows
    wait(days=9)
    assert api_as(table.player).get(table.api("next-evening/")).json() == {"at": None, "place": place}


def test_two_gms_keep_the_next_evenings_date_and_place(table):
    gm, url = pages_as(table.gm), table.page("evenings/next/")
    day = f"{timezone.now().year + 1}-07-07"

    def planned():
        return api_as(table.player).get(table.api("next-evening/")).json()

    submit(gm, url, {"at": f"{day}T18:00", "place": "The club"})
    stale = form_values(gm.get(url), "seen")
    submit(gm, url, {"place": "At Dana's"})
    send(gm, url, stale | {"at": f"{day}T20:00"})
    assert planned() == {"at": f"{day}T20:00:00Z", "place": "At Dana's"}

    same_time = {"at": f"{day}T23:00", "offset": "180"}
    for date in (same_time, {"at": ""}):
        clash = send(gm, url, stale | date | {"place": "The park"})
        assert [it.text for it in read(clash).all(data_version=True)] == ["The park", "At Dana's"]
    assert problems(send(gm, url, stale | {"at": "9999-12-31T23:59", "offset": "-300"}))

    clash = send(gm, url, stale | {"at": f"{day}T22:00", "offset": "180"})
    times = [it.one(data_local="next").attrs["datetime"] for it in read(clash).all(data_version=True)]
    assert times == [f"{day}T19:00:00+00:00", f"{day}T20:00:00+00:00"]
    assert planned() == {"at": f"{day}T20:00:00Z", "place": "At Dana's"}
    send(gm, url, form_values(clash, "seen") | keep(clash, "mine") | {"offset": "180"})
    assert planned() == {"at": f"{day}T19:00:00Z", "place": "At Dana's"}


@pytest.mark.parametrize("kept_evenings", [True, False])
def test_evenings_come_through_a_file_and_are_made_for_an_older_one(table, kept_evenings):
    jump(table)
    wait(days=7)
    ambush(table)
    before, file = lines(table, table.gm), BytesIO()
    if not kept_evenings:
        Evening.objects.all().delete()
    export_campaign(table.campaign.pk, file)
    table.campaign = import_campaign(BytesIO(file.getvalue()), table.outsider.user)
    assert lines(table, table.outsider) == before
    assert [it["number"] for it in evenings(table, table.outsider)] == [2, 1]


def test_an_upgrade_makes_evenings_of_past_play_and_none_of_lone_rolls(table):
    roll_alone(table.player, table.kariol, check=READY_MADE["jump_pit"], dice=Dice(2, 12), key="first")
    wait(days=7)
    jump(table)
    wait(days=7)
    jump(table)
    Evening.objects.all().delete()
    import_module("campaign.evenings.migrations.0002_past_play").gather(apps, None)
    import_module("campaign.evenings.migrations.0003_lone_rolls").drop(apps, None)
    assert [it["number"] for it in evenings(table, table.gm)] == [2, 1]
    assert lines(table, table.player) == [[PIT], [PIT]]
