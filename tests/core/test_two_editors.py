"""Two editors both keep their work."""

import hashlib
import json
from copy import deepcopy

import pytest
from django.urls import reverse

from campaign.accounts.models import User
from campaign.adventures.models import PreparedCheck
from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import create_entry
from campaign.characters.forms import CharacterForm
from campaign.characters.models import Character
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from tests.conftest import pages_as
from tests.pages import HTMX, form_values, keep, problems, read, row, send, submit


class Tab:
    """An open page. One that saves as it is typed in takes back `seen`, and is never refreshed."""

    def __init__(self, member, url, *, autosave=False):
        self.client, self.url, self.autosave = pages_as(member), url, autosave
        self.values = form_values(self.client.get(url), "seen")

    def save(self, typed, pressed=None, *, answer_lost=False):
        self.values |= typed
        headers = HTMX if self.autosave else {}
        answer = send(self.client, self.url, self.values | (pressed or {}), headers=headers)
        if self.autosave and not answer_lost:
            self.values["seen"] = read(answer).one(id="seen").attrs["value"]
        return answer


def stored(table, column):
    return getattr(Character.objects.get(pk=table.kariol.pk), column)


def pairs(rows):
    return [(it["name"], it["value"]) for it in rows]


def versions(response):
    return [it.text for it in read(response).all(data_version=True)]


def choices(response):
    return [it.attrs["value"].partition(":")[0] for it in read(response).all("button", name="keep")]


@pytest.fixture
def sheet(table):
    """The GM's and the player's Edit pages."""
    Character.objects.filter(pk=table.kariol.pk).update(
        counters=[{"name": "Wounds", "value": 1, "maximum": None}],
        free_fields=[{"name": "Age", "value": "30"}, {"name": "Home", "value": "Ur"}],
    )
    url = reverse("character-edit", args=[table.campaign.pk, table.kariol.pk])
    return Tab(table.gm, url), Tab(table.player, url)


@pytest.fixture
def notes(table):
    Character.objects.filter(pk=table.kariol.pk).update(notes="A red door.", gm_notes="He is the traitor")
    return [Tab(it, table.kariol.get_absolute_url(), autosave=True) for it in (table.gm, table.player)]


def test_a_player_adds_gold_while_the_gm_steps_wounds(table, sheet):
    gm, player = sheet
    url = reverse("character-count", args=[table.campaign.pk, table.kariol.pk])
    gm.client.post(url, {"counter": "Wounds", "step": 1})
    assert player.save(row("counters", 1, name="Gold", value=5)).status_code == 302
    assert pairs(stored(table, "counters")) == [("Wounds", 2), ("Gold", 5)]


def test_two_people_add_different_fields_and_one_removes_a_row_while_the_other_edits_another(table, sheet):
    gm, player = sheet
    gm.save(row("free_fields", 0, name=None, value=None) | row("free_fields", 2, name="Oath", value="Iron"))
    player.save(row("free_fields", 1, value="Kish") | row("free_fields", 2, name="Pet", value="Owl"))
    assert pairs(stored(table, "free_fields")) == [("Home", "Kish"), ("Oath", "Iron"), ("Pet", "Owl")]


def test_different_cells_of_one_row_merge(table, sheet):
    gm, player = sheet
    gm.save(row("counters", 0, maximum=9))
    player.save(row("counters", 0, value=4))
    assert stored(table, "counters") == [{"name": "Wounds", "value": 4, "maximum": 9}]


def test_a_clash_in_a_row_saves_nothing_and_either_choice_keeps_the_other_rows(table, sheet):
    gm, player = sheet
    gm.save(row("counters", 0, value=2) | row("counters", 1, name="Luck", value=7))
    refused = player.save(row("counters", 0, value=3))
    assert versions(refused) == [f"Name: Wounds · Value: {it} Name: Luck · Value: 7" for it in (3, 2)]
    assert choices(refused) == ["mine", "theirs"], "two counters cannot share a name"
    assert pairs(stored(table, "counters")) == [("Wounds", 2), ("Luck", 7)]
    send(player.client, player.url, form_values(refused, "seen") | keep(refused, "mine"))
    assert pairs(stored(table, "counters")) == [("Wounds", 3), ("Luck", 7)]


def test_two_clashes_are_settled_one_by_one_without_scripts(table, sheet):
    gm, player = sheet
    gm.save({"name": "Karl"} | row("free_fields", 0, value="31"))
    first = player.save({"name": "Kari"} | row("free_fields", 0, value="32"))
    second = send(player.client, player.url, form_values(first, "seen") | keep(first, "theirs"))
    values = form_values(second, "seen")
    send(player.client, player.url, values | {"keep": [values["keep"], keep(second, "both")["keep"]]})
    assert stored(table, "name") == "Karl"
    assert pairs(stored(table, "free_fields")) == [("Age", "31"), ("Age", "32"), ("Home", "Ur")]


def test_a_merge_past_the_limit_of_rows_is_a_clash(table, sheet, monkeypatch):
    gm, player = sheet
    monkeypatch.setattr("campaign.characters.forms.CharacterForm.base_fields", fields_with_limit(3))
    gm.save(row("free_fields", 2, name="Oath", value="Iron"))
    assert choices(player.save(row("free_fields", 2, name="Pet", value="Owl"))) == ["mine", "theirs"]


def fields_with_limit(limit):
    fields = deepcopy(CharacterForm.base_fields)
    fields["free_fields"].limit = limit
    return fields


def test_both_append_to_the_notes_and_type_on_before_any_refresh(table, notes):
    gm, player = notes
    for tab, added in [
        (gm, "\r\nIt is lo"),
        (player, "\r\nI have a"),
        (gm, "\r\nIt is locked."),
        (player, "\r\nI have a key."),
        (gm, "\r\nIt is locked. Twice."),
        (player, "\r\nI have a key."),
    ]:
        assert not problems(tab.save({"notes": f"A red door.{added}"}))
    assert stored(table, "notes") == "A red door.\nIt is locked. Twice.\nI have a key."


def test_a_save_whose_answer_was_lost_never_clashes_with_itself(table, notes):
    for typed in ("A blue door.", "A blue door.", "A blue door. It", "A blue door. It creaks."):
        assert not problems(notes[1].save({"notes": typed}, answer_lost=True))
    assert stored(table, "notes") == "A blue door. It creaks."


@pytest.mark.parametrize(("choice", "kept"), [("mine", [0]), ("theirs", [1]), ("both", [1, 0])])
def test_a_real_clash_shows_both_in_full_and_keeps_what_is_chosen(table, notes, choice, kept):
    gm, player = notes
    texts = [f"A {it} door." for it in ("<b>blue</b>" + " old" * 500, "green" + " tall" * 500)]
    gm.save({"notes": texts[1]})
    refused = player.save({"notes": texts[0]})
    assert (versions(refused), stored(table, "notes")) == (texts, texts[1])
    assert not problems(player.save({}, keep(refused, choice)))
    assert not problems(player.save({}))
    assert stored(table, "notes") == "\n".join(texts[it] for it in kept)


def test_a_choice_does_not_settle_a_change_made_after_it_was_offered(table, notes):
    gm, player = notes
    gm.save({"notes": "A green door."})
    refused = player.save({"notes": "A blue door."})
    gm.save({"notes": "A black door."})
    assert versions(player.save({}, keep(refused, "mine"))) == ["A blue door.", "A black door."]


def test_additions_that_are_too_long_together_are_a_clash(notes):
    notes[0].save({"notes": "A red door.\n" + "a " * 6000})
    assert choices(notes[1].save({"notes": "A red door.\n" + "b " * 6000})) == ["mine", "theirs"]


def test_seen_tells_which_fields_changed_and_holds_no_secret_of_the_gms(table, notes):
    gm, player = notes
    before = json.loads(gm.values["seen"])
    assert list(json.loads(player.values["seen"])) == ["notes"]
    sent = player.save({"notes": "New", "gm_notes": "x", "seen": gm.values["seen"].replace("traitor", "")})
    assert b"traitor" not in sent.content
    after = json.loads(Tab(table.gm, gm.url).values["seen"])
    assert after == before | json.loads(player.values["seen"]) != before


@pytest.mark.parametrize("seen", ["", "{}", "[1]", "{", "[" * 5000, '{"name": 3, "counters": null}'])
def test_with_no_usable_mark_what_is_sent_is_saved(table, sheet, seen):
    assert sheet[0].save({"seen": seen, "name": "Karl"}).status_code == 302
    assert stored(table, "name") == "Karl"


@pytest.mark.parametrize("mark", ["?", "=", "=[1]", "={}", "=[[]]", "\ud800", '=[{"name": [{}]}]'])
def test_a_damaged_mark_overwrites_nothing(table, sheet, mark):
    answer = sheet[0].save({"seen": json.dumps({"counters": mark})} | row("counters", 0, value=5))
    assert choices(answer) == ["mine", "theirs"]


def test_a_page_of_the_first_release_still_saves_and_still_sees_a_clash(table, notes):
    gm, player = notes
    released = "notes:" + hashlib.sha256(b'"A red door."').hexdigest()[:12]
    assert not problems(gm.save({"seen": released, "notes": "A green door."}))
    assert not problems(player.save({"seen": released}))
    assert choices(player.save({"seen": released, "notes": "A blue door."})) == ["mine", "theirs", "both"]
    assert stored(table, "notes") == "A green door."


def test_the_planners_foes_merge_through_saves_with_no_refresh(table):
    encounter = create_encounter(table.gm)
    url = encounter.get_absolute_url()
    Tab(table.gm, url).save(row("foes", 0, tier="rabble", count=3) | row("foes", 1, tier="epic", count=1))
    one, other = Tab(table.gm, url, autosave=True), Tab(table.gm, url, autosave=True)
    for tab, typed in [
        (one, row("foes", 2, tier="deadly", count=1)),
        (other, row("foes", 2, tier="routine", count=2)),
        (one, row("foes", 2, count=4) | row("foes", 0, count=5, pinned="on")),
        (other, row("foes", 0, ranged="on")),
        (other, {name: None for name in other.values if name.startswith("foes-1-")}),
        (one, row("foes", 2, name="Troll")),
    ]:
        assert not problems(tab.save(typed))
    assert list(encounter.foes.values_list("name", "tier", "count", "ranged", "pinned")) == [
        ("", "rabble", 5, True, True),
        ("Troll", "deadly", 4, False, False),
        ("", "routine", 2, False, False),
    ]


def test_a_clash_of_choices_is_shown_in_words(table):
    one, other = (
        Tab(table.gm, reverse("character-edit", args=[table.campaign.pk, table.noa.pk])) for _ in "12"
    )
    one.save({"player": table.player.pk})
    assert versions(other.save({"player": ""})) == ["Nobody", "player"]


def test_a_creatures_tags_merge(table):
    creature = create_entry(Creature, table.gm, name="Worm", tier="rabble", tags=["cave", "old"])
    one, other = (Tab(table.gm, f"{creature.get_absolute_url()}edit/") for _ in "12")
    one.save({"tags": "cave, blind"})
    other.save({"tags": "cave, old, wet"})
    assert Creature.objects.get(pk=creature.pk).tags == ["cave", "blind", "wet"]


def test_a_prepared_check_keeps_both_gms_changes(table):
    new = reverse("check-new", args=[table.campaign.pk])
    submit(pages_as(table.gm), new, {"name": "The ledge"})
    url = reverse("check", args=[table.campaign.pk, PreparedCheck.objects.get().pk])
    one, other, third = (Tab(table.gm, url) for _ in "123")
    one.save({"dice": "4d12", "situational": "-2"})
    other.save({"name": "The high ledge", "attribute": "wisdom"})
    assert versions(third.save({"dice": "5d12"})) == ["5d12", "4d12"]
    check = PreparedCheck.objects.get()
    assert (check.name, check.attributes, check.dice_count, check.situational) == (
        "The high ledge", ["wisdom"], 4, -2
    )  # fmt: skip


def test_two_gms_each_switch_a_catalogue_on(table):
    ids = {Catalogue.objects.create(name=name, published=True).pk for name in ("Sea", "Sand")}
    tabs = [Tab(table.gm, reverse("catalogues", args=[table.campaign.pk])) for _ in ids]
    for tab, pk in zip(tabs, ids, strict=True):
        tab.save({"on": pk})
    assert set(table.campaign.catalogues.values_list("pk", flat=True)) == ids


def test_an_old_account_page_brings_back_no_old_address_and_marks_no_password(table):
    tab = Tab(table.gm, reverse("account-details"))
    assert "password" not in tab.values["seen"]
    User.objects.update(email="new@example.org")
    assert tab.save({"language": "he"}).status_code == 302
    assert User.objects.filter(email="new@example.org", language="he").count() == 1
