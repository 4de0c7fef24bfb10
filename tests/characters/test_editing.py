import pytest

from campaign.campaigns.services import change_campaign
from campaign.characters.models import Character
from campaign.characters.services import change_character
from tests.conftest import pages_as
from tests.pages import HTMX, form_values, problems, row, send, submit, text

ATHLETICS = f"skill_{b'athletics'.hex()}"


def kariol(table):
    return Character.objects.get(pk=table.kariol.pk)


def url(table, page="edit/"):
    return table.kariol.get_absolute_url() + page


def test_a_player_makes_their_own_character(table):
    typed = {"name": "Dana", "strength": "15", ATHLETICS: "2", "luck_modifier": "1-"}
    rows = row("counters", 0, name="Arrows", value="3") | row("free_fields", 5, name="People", value="Elf")
    sheet = submit(pages_as(table.player), table.page("characters/new/"), typed | rows, follow=True)
    dana = Character.objects.get(name="Dana")
    assert (dana.player, dana.strength, dana.wisdom, dana.luck_modifier) == (table.player, 15, 10, -1)
    assert dana.skills == {"athletics": 2}
    assert "People Elf" in text(sheet)


def test_the_gm_hands_over_a_character_and_adds_a_skill(table):
    typed = {"player": table.other_player.pk, "new_skills-0-name": "Lore", "new_skills-0-rank": "4"}
    submit(pages_as(table.gm), url(table), typed)
    assert kariol(table).skills == {"athletics": 3, "Lore": 4}
    assert "Lore" in kariol(table).campaign.skills
    assert pages_as(table.player).get(url(table, "")).status_code == 404


def test_the_gm_can_keep_making_characters_to_themselves(table):
    change_campaign(table.gm, {"players_make_characters": False})
    assert pages_as(table.player).post(table.page("characters/new/"), {"name": "Dana"}).status_code == 403


def test_a_player_with_locked_scores_still_renames_their_character(table):
    change_campaign(table.gm, {"players_edit_scores": False})
    submit(pages_as(table.player), url(table), {"name": "Kari"})
    assert (kariol(table).name, kariol(table).dexterity, kariol(table).skills) == (
        "Kari",
        17,
        {"athletics": 3},
    )


def test_a_player_whose_scores_were_locked_meanwhile_is_told(table):
    client = pages_as(table.player)
    opened = form_values(client.get(url(table)), "seen")
    change_campaign(table.gm, {"players_edit_scores": False})
    response = send(client, url(table), opened | {"name": "Kari", "dexterity": "18"})
    assert "only a GM" in problems(response)
    assert (kariol(table).name, kariol(table).dexterity) == ("Kariol", 17)
    send(client, url(table), form_values(response, "seen"))
    assert kariol(table).name == "Kari"


@pytest.mark.parametrize(("allowed", "level"), [(True, "medium"), (False, "none")])
def test_a_player_sets_exhaustion_only_where_allowed(table, allowed, level):
    change_campaign(table.gm, {"players_edit_state": allowed})
    response = pages_as(table.player).post(url(table, "state/"), {"exhaustion": "medium"}, headers=HTMX)
    assert (response.status_code, kariol(table).exhaustion) == (204 if allowed else 403, level)


def test_saving_a_sheet_does_not_undo_a_counter_stepped_meanwhile(table):
    change_character(table.gm, table.kariol, {"counters": [{"name": "Arrows", "value": 3, "maximum": None}]})
    gm = pages_as(table.gm)
    opened = form_values(gm.get(url(table)), "seen")
    pages_as(table.player).post(url(table, "count/"), {"counter": "Arrows", "step": "-1"})
    send(gm, url(table), opened | {"strength": "12"})
    assert (kariol(table).counters[0]["value"], kariol(table).strength) == (2, 12)


def test_the_gms_notes_do_not_overwrite_what_the_player_wrote_meanwhile(table):
    gm, sheet = pages_as(table.gm), url(table, "")
    opened = form_values(gm.get(sheet), "seen")
    submit(pages_as(table.player), sheet, {"notes": "Mine", "gm_notes": "Forged"}, headers=HTMX)
    assert kariol(table).gm_notes == ""
    send(gm, sheet, opened | {"gm_notes": "A prince"}, headers=HTMX)
    assert (kariol(table).notes, kariol(table).gm_notes) == ("Mine", "A prince")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": ""}, "Character name : This field is required"),
        ({"strength": ""}, "Strength : This field is required"),
        ({"strength": "1.5"}, "Strength : “1.5” is not a whole number"),
        ({ATHLETICS: "11"}, "Athletics : 11 is out of range"),
        ({"new_skills-0-rank": "2"}, "Skills, row 1, Skill"),
        (row("counters", 0, name="", value="3"), "Counters, row 1, Name"),
        (row("counters", 0, name="Gold") | row("counters", 1, name="gold"), "same name"),
    ],
)
def test_a_wrong_sheet_keeps_what_was_typed_and_saves_nothing(table, typed, message):
    response = submit(pages_as(table.gm), url(table), typed | {"wisdom": "3"})
    assert message in problems(response)
    assert typed.items() <= form_values(response, "seen").items()
    assert kariol(table).wisdom == 12


@pytest.mark.parametrize(
    ("page", "sent", "cause"),
    [
        ("state/", {"exhaustion": "tired", "present": "no"}, "“tired”"),
        ("state/", {"present": "perhaps"}, "neither yes nor no"),
        ("count/", {"counter": "Gone", "step": "1"}, "no counter named “Gone”"),
        ("conditions/", {"condition": "sleepy"}, "“sleepy”"),
        ("give/", {"item": "999999"}, "may have been deleted"),
    ],
)
def test_a_wrong_tap_gives_its_cause(table, page, sent, cause):
    response = pages_as(table.gm).post(url(table, page), sent, headers=HTMX)
    assert response.status_code == 400
    assert cause in text(response)
    assert kariol(table).present
