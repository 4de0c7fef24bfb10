import io

import pytest

from campaign.campaign_files.exporting import export_campaign
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.characters.models import Condition
from campaign.characters.services import change_character, create_character, save_condition
from tests.conftest import api_as, pages_as
from tests.table.calls import SAVE, call, roll

BURN = {"name": "Acid burn", "effects": [{"value": -2}], "rounds": 3}
FAILS, SUCCEEDS = 36, 3


@pytest.fixture
def gm(table):
    return api_as(table.gm)


@pytest.fixture
def burn(table, gm):
    return gm.post(table.api("saved-conditions/"), BURN).json()["id"]


@pytest.fixture
def spit(table, gm, burn):
    body = {
        "name": "Acid spit",
        "check": SAVE,
        "dice": "3d12",
        "on_failure": "It **burns**",
        "condition": burn,
    }
    return gm.post(table.api("checks/"), body).json()["id"]


def called(table, spit, kariol=FAILS, noa=FAILS, **body):
    call_id = api_as(table.gm).post(table.api("roll-calls/"), {"prepared": spit, **body}).json()["id"]
    for character, total in ((table.kariol, kariol), (table.noa, noa)):
        if total:
            roll(table, table.gm, call_id, character, total=total)
    return call_id


def give(table, call_id, **body):
    return api_as(table.gm).post(table.api(f"roll-calls/{call_id}/consequence/"), body)


def conditions(*columns):
    return list(Condition.objects.values_list("character__name", *columns or ["name"]))


def screen(table):
    return pages_as(table.gm, accept_language="en").get(table.page("table/")).content.decode()


def undo(member):
    history.undo(member, history.entries(member).get(pk=history.latest(member).id))


def test_one_tap_gives_it_to_all_who_failed_and_one_undo_takes_it_back(table, spit):
    call_id = called(table, spit)
    assert conditions() == []
    assert "Give <bdi>Acid burn</bdi> to Kariol, Noa" in screen(table)
    assert "It <strong>burns</strong>" in screen(table)

    for _repeat in range(2):
        assert (
            pages_as(table.gm).post(table.page(f"table/roll-calls/{call_id}/consequence/")).status_code == 302
        )
        assert conditions("name", "rounds") == [("Kariol", "Acid burn", 3), ("Noa", "Acid burn", 3)]
    assert "Given to Kariol, Noa." in screen(table)
    undo(table.gm)
    assert conditions() == []
    assert give(table, call_id).json()["consequence"]["given"] == [table.kariol.pk, table.noa.pk]


def test_a_repeat_reaches_only_those_who_have_failed_since(table, gm, spit):
    call_id = called(table, spit, noa=None)
    give(table, call_id)
    Condition.objects.all().delete()
    tried = gm.get(table.api("rolls/")).json()["results"][0]["id"]
    gm.post(table.api(f"rolls/{tried}/retry/"))
    for character in (table.kariol, table.noa):
        roll(table, table.gm, call_id, character, total=FAILS)
    give(table, call_id)
    assert conditions() == [("Noa", "Acid burn")]


def test_success_and_another_try_are_spared(table, gm, spit):
    call_id = called(table, spit, kariol=SUCCEEDS)
    gm.post(table.api(f"rolls/{gm.get(table.api('rolls/')).json()['results'][0]['id']}/retry/"))
    assert give(table, call_id).status_code == 200
    assert conditions() == []


def test_the_same_condition_again_renews_it(table, spit):
    give(table, called(table, spit, noa=SUCCEEDS))
    Condition.objects.update(rounds=1)
    give(table, called(table, spit, noa=SUCCEEDS))
    assert conditions("rounds") == [("Kariol", 3)]


def test_it_waits_with_a_held_verdict(table, gm, spit):
    call_id = called(table, spit, hold=True)
    answer = give(table, call_id, secretly=True).json()
    assert (conditions(), answer["consequence"]["held"]) == ([], [table.kariol.pk, table.noa.pk])
    gm.post(table.api(f"rolls/{answer['turns'][1]['roll']['id']}/verdict/"))
    assert conditions() == []
    give(table, call_id)
    assert conditions() == [("Noa", "Acid burn")]


def test_after_a_blind_roll_it_is_given_only_in_secret(table, spit):
    call_id = called(table, spit, noa=SUCCEEDS, blind=True)
    assert (give(table, call_id).json()["consequence"]["blind"], conditions()) == ([table.kariol.pk], [])
    give(table, call_id, secretly=True)
    assert conditions("hidden") == [("Kariol", True)]


def test_a_call_stays_on_the_screen_until_it_is_dealt_with_or_dismissed(table, gm, spit):
    given, dismissed, waiting = (called(table, spit) for _each in range(3))
    passed = called(table, spit, SUCCEEDS, SUCCEEDS)
    give(table, given)
    gm.post(table.api(f"roll-calls/{dismissed}/dismiss/"))
    page = screen(table)
    assert [it for it in (given, dismissed, waiting, passed) if f'data-call="{it}"' in page] == [waiting]
    undo(table.gm)
    assert f'data-call="{given}"' in screen(table)


def test_bad_calls_name_the_cause(table, gm, spit):
    foreign = save_condition(table.outsider, name="Theirs").pk
    for path, body, keys in (
        ("roll-calls/", {}, {"check", "dice"}),
        ("roll-calls/", {"prepared": spit + 1}, {"prepared"}),
        ("roll-calls/", {"prepared": spit, "condition": foreign}, {"condition"}),
        ("checks/", {"check": SAVE, "dice": "d20", "condition": foreign}, {"condition"}),
    ):
        response = gm.post(table.api(path), body)
        assert (response.status_code, response.json().keys()) == (400, keys)
    assert give(table, call(table)).status_code == 400


def test_a_check_is_given_its_consequence_on_its_page(table, gm, spit, burn):
    pages, address = pages_as(table.gm), table.page(f"adventures/checks/{spit}/")
    form = pages.get(address).context["form"]
    assert (form["on_failure"].value(), form["condition"].value()) == ("It **burns**", str(burn))
    typed = {"kind": "save", "attribute": "dexterity", "dice": "d20", "on_failure": "Ouch", "condition": ""}
    assert pages.post(address, typed).status_code == 302
    stored = gm.get(table.api(f"checks/{spit}/")).json()
    assert (stored["on_failure"], stored["condition"]) == ("Ouch", None)


def test_saved_conditions_are_found_and_a_deleted_one_stays_on_its_holders(table, gm, spit, burn):
    give(table, called(table, spit, noa=SUCCEEDS))
    assert "Acid burn" in gm.get(table.api("search/?q=burn")).content.decode()
    assert "Acid spit" in gm.get(table.api("search/?q=burns")).content.decode()
    assert pages_as(table.gm).post(table.page(f"saved-conditions/{burn}/delete/")).status_code == 302
    assert gm.get(table.api(f"checks/{spit}/")).json()["condition"] is None
    assert conditions() == [("Kariol", "Acid burn")]


def test_a_consequence_can_be_undone_in_an_imported_campaign(table, spit):
    give(table, called(table, spit))
    export_campaign(table.campaign.pk, file := io.BytesIO())
    file.seek(0)
    copy = import_campaign(file, table.outsider.user)
    assert (
        copy.prepared_checks.get().condition == copy.roll_calls.get().condition == copy.saved_conditions.get()
    )
    owner = copy.members.get()
    history.undo(owner, history.entries(owner).first())
    assert not Condition.objects.filter(character__campaign=copy)
    assert not copy.rolls.filter(condition_given=True)


def test_saved_hidden_and_new_conditions_are_given_from_the_table(table, burn):
    def tap(**sent):
        return pages_as(table.gm).post(table.page(f"table/characters/{table.noa.pk}/"), sent).status_code

    tap(saved=burn, lasts="encounter")
    tap(condition="curse", hidden="yes")
    tap(new="yes", name="Limp", value="1-", rolls="save", lasts="2", remember="yes")
    assert [tap(new="yes", name=""), tap(new="yes", name="Odd", value="much", remember="yes")] == [400, 400]
    assert conditions("hidden", "rounds", "until_encounter_ends", "effects__0__value") == [
        ("Noa", False, None, True, -2),
        ("Noa", True, None, False, -2),
        ("Noa", False, 2, False, -1),
    ]
    assert [it.name for it in table.campaign.saved_conditions.all()] == ["Acid burn", "Limp"]


def test_exhausting_everyone_only_tires(table, gm):
    def levels():
        return list(table.campaign.characters.values_list("exhaustion", flat=True))

    change_character(table.gm, table.kariol, {"exhaustion": "severe"})
    pages_as(table.gm).post(table.page("table/everyone/"), {"exhaustion": "light"})
    assert levels() == ["severe", "light"]
    gm.post(table.api("table/party/"), {"exhaustion": "medium"})
    assert levels() == ["severe", "medium"]
    gm.post(table.api("table/party/"), {"exhaustion": "light", "characters": [table.kariol.pk]})
    assert levels() == ["light", "medium"]
    gm.post(table.api("table/party/"), {"exhaustion": "none"})
    assert levels() == ["none", "none"]


def test_a_held_verdict_outlasts_later_rolls(table, gm):
    def on_sheet():
        seat = pages_as(table.player).get(table.kariol.get_absolute_url()).context["seat"]
        return {it.id: it.success for it in seat.results}

    held = roll(table, table.player, call(table, table.kariol, hold=True), table.kariol, total=5).json()["id"]
    for _later in range(9):
        last = roll(table, table.gm, call(table, table.kariol), table.kariol, total=FAILS).json()["id"]
    assert f"/rolls/{held}/verdict/" in screen(table)
    assert on_sheet() == {last: False, held: None}
    gm.post(table.api(f"rolls/{held}/verdict/"))
    assert f'data-roll="{held}"' not in screen(table)
    assert on_sheet() == {last: False, held: True}


def test_a_sheet_shows_the_calls_and_results_of_its_players_other_character(table):
    def sheet(member):
        return pages_as(member).get(table.kariol.get_absolute_url()).content.decode()

    wolf = create_character(table.gm, name="Wolf", player=table.player)
    call_id = call(table, wolf, table.noa)
    assert f'id="answer-{call_id}-{wolf.pk}"' in sheet(table.player)
    assert "A blind roll" not in sheet(table.player)
    assert "Noa" not in sheet(table.player)
    assert "data-call" not in sheet(table.gm)
    roll(table, table.player, call_id, wolf, total=FAILS)
    assert "<bdi>Wolf</bdi> · " in sheet(table.player)
