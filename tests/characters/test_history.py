import pytest
from django.core.exceptions import ValidationError

from campaign.campaigns import history
from campaign.campaigns import services as campaigns
from campaign.campaigns.models import PLAYER
from campaign.catalogues.services import create_entry, delete_entry
from campaign.characters import services
from campaign.characters.models import Condition
from campaign.game.counters import Amount
from campaign.items.models import Item
from tests.conftest import api_as, pages_as
from tests.pages import HTMX


def lines(member, subject=None):
    return [line for it in history.show(member, history.entries(member, subject)) for line in it.lines]


def undo_last(member):
    history.undo(member, history.entries(member).get(pk=history.latest(member).id))


def press_undo(table, member, entry):
    return pages_as(member).post(table.page(f"changes/{entry.id}/undo/"), headers=HTMX)


def now(row):
    row.refresh_from_db()
    return row


def test_exhausting_everyone_is_undone_at_once(table):
    with history.atomic():
        for character in (table.kariol, table.noa):
            services.change_character(table.gm, character, {"exhaustion": "light"})
    assert history.latest(table.gm).lines == ["Kariol: Light exhaustion", "Noa: Light exhaustion"]

    assert press_undo(table, table.gm, history.latest(table.gm)).status_code == 204
    assert (now(table.kariol).exhaustion, now(table.noa).exhaustion) == ("none", "none")
    assert history.latest(table.gm) is None


def test_undoing_again_walks_back_and_an_undo_can_be_undone(table):
    for score in (11, 12):
        services.change_character(table.gm, table.noa, {"luck": score})
    undo_last(table.gm)
    undo_last(table.gm)
    assert now(table.noa).luck == 10

    history.undo(table.gm, history.entries(table.gm).first())
    assert now(table.noa).luck == 11
    assert history.latest(table.gm).lines == ["Noa: Luck from 10 to 11"]


def test_a_second_tap_undoes_nothing_more(table):
    services.change_character(table.gm, table.noa, {"present": False})
    entry = history.latest(table.gm)
    press_undo(table, table.gm, entry)
    assert press_undo(table, table.gm, entry).text == "That has already been undone."
    assert now(table.noa).present


def test_an_undo_that_would_overwrite_a_later_change_names_who_made_it_and_does_nothing(table):
    with history.atomic():
        for character in (table.kariol, table.noa):
            services.change_character(table.gm, character, {"exhaustion": "light"})
    services.change_character(table.player, table.kariol, {"exhaustion": "severe"})

    refused = press_undo(table, table.gm, history.latest(table.gm))
    assert refused.text == "That cannot be undone: it would overwrite a later change by player."
    assert (now(table.kariol).exhaustion, now(table.noa).exhaustion) == ("severe", "light")


def test_a_later_change_to_something_else_stands(table):
    services.change_character(table.gm, table.kariol, {"exhaustion": "light"})
    services.change_character(table.player, table.kariol, {"wisdom": 13})
    undo_last(table.gm)
    assert (now(table.kariol).exhaustion, table.kariol.wisdom) == ("none", 13)


def test_a_taken_item_comes_back_as_it_was_unless_it_has_left_the_catalogue(table):
    ring = create_entry(Item, table.gm, name="Ring")
    services.take(table.gm, services.give(table.gm, table.noa, ring, identified=False))
    assert lines(table.gm) == ["Noa: Ring taken away", "Noa: Ring given"]
    undo_last(table.gm)
    assert not table.noa.inventory.get().identified

    services.take(table.gm, table.noa.inventory.get())
    delete_entry(table.gm, ring)
    assert set(lines(table.gm)) == {"Noa: Ring taken away", "Noa: Ring given"}
    with pytest.raises(ValidationError, match="has been deleted"):
        undo_last(table.gm)


def test_conditions_run_out_with_the_rounds_and_the_encounter(table):
    services.add_book_condition(table.gm, table.noa, "partial_shock", rounds=2)
    services.add_book_condition(table.gm, table.noa, "poison", until_encounter_ends=True)
    services.add_book_condition(table.gm, table.noa, "curse")

    def left():
        return list(Condition.objects.values_list("name", "rounds"))

    services.pass_rounds(table.gm, 1)
    assert left() == [("Partial shock", 1), ("Poison", None), ("Curse", None)]
    services.pass_rounds(table.gm, 1)
    assert left() == [("Poison", None), ("Curse", None)]
    undo_last(table.gm)
    assert left()[0] == ("Partial shock", 1)
    services.end_encounter(table.gm)
    assert left() == [("Curse", None)]


def test_a_condition_has_one_duration(table):
    api, url = api_as(table.gm), table.api(f"characters/{table.noa.pk}/conditions/")
    assert "rounds" in api.post(url, {"name": "Daze", "rounds": 2, "until_encounter_ends": True}).json()
    assert api.post(url, {"name": "Daze", "rounds": 0}).status_code == 400
    made = api.post(url, {"name": "Daze", "rounds": 2}).json()
    assert "2 rounds left" in pages_as(table.other_player).get(table.noa.get_absolute_url()).text
    changed = api.patch(f"{url}{made['id']}/", {"until_encounter_ends": True}).json()
    assert (changed["rounds"], changed["until_encounter_ends"]) == (None, True)


def test_typing_is_one_entry_whatever_the_gm_does_in_secret_meanwhile(table):
    for text in ("T", "The", "The cave"):
        pages_as(table.player).post(table.kariol.get_absolute_url(), {"notes": text}, headers=HTMX)
        services.change_character(table.gm, table.kariol, {"gm_notes": f"Secret {text}"})
    assert lines(table.player) == ["Kariol: Edited: The player's notes"]
    undo_last(table.player)
    assert (now(table.kariol).notes, table.kariol.gm_notes) == ("", "Secret The cave")


def test_a_player_has_only_their_own_changes_with_items_as_they_know_them(table):
    ring = create_entry(Item, table.gm, name="Ring of doom", appearance="A copper ring")
    held = services.give(table.gm, table.kariol, ring, identified=False)
    services.change_character(table.other_player, table.noa, {"luck": 9})
    services.change_possession(table.player, held, {"equipped": False})

    assert lines(table.player) == ["Kariol: A copper ring taken off"]
    assert lines(table.gm, table.kariol) == ["Kariol: Ring of doom taken off", "Kariol: Ring of doom given"]
    for other in (table.gm, table.other_player):
        assert press_undo(table, table.player, history.latest(other)).status_code == 404


def test_a_player_cannot_undo_what_they_may_no_longer_change(table):
    services.change_character(table.player, table.kariol, {"luck": 9})
    entry = history.latest(table.player)
    campaigns.change_campaign(table.gm, {"players_edit_scores": False})
    assert press_undo(table, table.player, entry).status_code == 403

    services.change_character(table.gm, table.kariol, {"player": table.other_player})
    assert press_undo(table, table.player, entry).status_code == 404
    assert lines(table.player) == lines(table.other_player) == []


def test_a_former_gm_no_longer_sees_what_they_did_as_one(table):
    campaigns.set_role(table.gm, table.player, "gm")
    services.add_condition(table.player, table.kariol, name="Hex", hidden=True)
    campaigns.set_role(table.gm, table.player, PLAYER)
    assert lines(table.player) == []
    assert lines(table.gm) == ["Kariol: Hex added in secret"]


def test_a_deleted_character_takes_only_its_own_history_along(table):
    with history.atomic():
        for character in (table.kariol, table.noa):
            services.change_character(table.gm, character, {"present": False})
    services.add_book_condition(table.gm, table.noa, "curse")
    services.delete_character(table.gm, table.noa)
    assert lines(table.gm) == ["Kariol: Away"]
    assert history.entries(table.gm).count() == 1


def test_the_api_and_the_pages_list_changes_and_undo_them(table):
    api, sheet = api_as(table.gm), table.api(f"characters/{table.kariol.pk}/")
    api.patch(sheet, {"counters": [{"name": "Arrows", "value": 9}], "skills": {"athletics": 4}})
    api.patch(table.api(f"characters/{table.noa.pk}/"), {"name": "Noam"})
    services.count(table.player, now(table.kariol), "Arrows", Amount(-1))

    shot, edit = api.get(f"{sheet}changes/").json()["results"]
    assert (shot["username"], shot["lines"]) == ("player", ["Kariol: Arrows from 9 to 8"])
    assert edit["lines"] == ["Kariol: Athletics from 3 to 4; Edited: Counters"]
    assert "later change by player" in api.post(table.api(f"changes/{edit['id']}/undo/")).text
    assert api.post(table.api(f"changes/{shot['id']}/undo/")).status_code == 204
    assert api.get(sheet).json()["counters"][0]["value"] == 9

    renamed = "Name from “Noa” to “Noam”"
    assert renamed in pages_as(table.gm).get(table.page("changes/")).text
    of_kariol = pages_as(table.gm).get(table.page(f"characters/{table.kariol.pk}/changes/")).text
    assert "Athletics from 3 to 4" in of_kariol
    assert renamed not in of_kariol
