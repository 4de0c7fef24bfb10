"""The book's checks: their tags, their ties to a campaign's skills, and their names."""

import io
import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from campaign.adventures.services import create_check
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.campaigns.models import Campaign
from campaign.campaigns.services import change_campaign
from campaign.catalogues.services import create_entry
from campaign.characters.ready_made import ready_made, tie
from campaign.characters.services import add_condition, change_character, give
from campaign.game import words
from campaign.items.models import Item
from rules import READY_MADE, Dice
from tests.campaign_files.played import exported
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, form_values, problems, rating, read, send, submit, text

HEBREW = {"Accept-Language": "he"}


def rated(table, key, character=None):
    address = table.api(f"characters/{(character or table.kariol).pk}/rating/")
    return api_as(table.gm).post(address, {"ready_made": key}).json()["rating"]


def patch(table, key, member=None, **body):
    return api_as(member or table.gm).patch(table.api(f"ready-made/{key}/"), body)


@pytest.fixture
def runes(table):
    change_campaign(table.gm, {"skills": ["Runes"]})
    change_character(table.gm, table.kariol, {"intelligence": 18, "skills": {"Runes": 4}})


@pytest.mark.parametrize(
    ("tag", "helped"),
    [
        ("Fear", {"resist_fear"}),
        ("פחד", {"resist_fear"}),
        ("מחלות", {"resist_disease"}),
        ("mind control", {"resist_charm", "resist_enslavement", "resist_fear", "resist_mind_control"}),
    ],
)
def test_a_ring_against_a_danger_counts_on_its_saves_alone(table, tag, helped):
    saves = [key for key in READY_MADE if key.startswith("resist")]
    ring = create_entry(Item, table.gm, name="Ring", effects=[{"value": 1, "rolls": ["save"], "tags": [tag]}])
    give(table.gm, table.noa, ring)
    assert {key for key in saves if rated(table, key, table.noa) == 11} == helped


def test_every_built_in_tag_is_on_a_save():
    assert {tag for check in READY_MADE.values() for tag in check.tags} == set(words.TAGS)


def test_a_campaign_that_had_such_tags_keeps_one_of_each(table):
    known = [
        it for it in words.TAGS.spellings.values() if words.TAGS.find(it) not in ("acid", "fire", "poison")
    ]
    Campaign.objects.update(tags=["Cold", *known])
    add_condition(table.gm, table.noa, name="Dread", effects=[{"value": -2, "tags": ["פחד"]}])
    check = create_check(table.gm, check=READY_MADE["resist_fear"], dice=Dice(2, 12))
    table.campaign.prepared_checks.update(tags=["פחד"])
    import_module("campaign.campaigns.migrations.0008_tags_of_the_saves").add_built_in_tags(apps, None)
    assert Campaign.objects.first().tags == [*words.TAGS, "Cold"]
    assert rated(table, "resist_fear", table.noa) == 8
    assert form_values(pages_as(table.gm).get(check.get_absolute_url()), "dice")["tags"] in ("fear", ["fear"])


def test_so_does_a_released_file(table):
    document = json.loads((Path(__file__).parents[1] / "kept" / "1.json").read_bytes())
    document["campaign"]["tags"] = ["acid", "fire", "poison", "Fear", "Cold", "פחד"]
    arrived = import_campaign(io.BytesIO(json.dumps(document).encode()), table.gm.user)
    assert arrived.tags == [*words.TAGS, "Cold"]


@pytest.mark.usefixtures("runes")
def test_a_tied_check_adds_the_ranks_and_is_crude_without_them(table):
    assert rated(table, "read_runes") == 18
    assert patch(table, "read_runes", skill="runes").json()["kind"] == "skill_check"
    patch(table, "resist_fear", skill="Runes")
    assert [rated(table, "read_runes", it) for it in (table.kariol, table.noa)] == [26, 6]
    assert [rated(table, "resist_fear", it) for it in (table.kariol, table.noa)] == [18, 10]
    assert rating(pages_as(table.player).get(table.kariol.get_absolute_url(), {"preset": "read_runes"})) == 26
    assert "Read runes 26" in text(pages_as(table.player).get(f"{table.kariol.get_absolute_url()}print/"))
    patch(table, "read_runes", skill=None)
    assert rated(table, "read_runes", table.noa) == 10


@pytest.mark.usefixtures("runes")
def test_a_tie_follows_its_skill_through_renaming_undo_a_file_and_removal(table):
    patch(table, "read_runes", skill="Runes", tags=["אשליה"])
    api_as(table.gm).delete(table.api("ready-made/read_runes/"))
    api_as(table.gm).post(table.api("skills/rename/"), {"old_name": "Runes", "name": "Lore"})
    assert "Read runes: Lore; Against Illusion" in text(pages_as(table.gm).get(table.page("changes/")))
    history.undo(table.gm, history.entries(table.gm)[0])
    assert rated(table, "read_runes") == 26
    copy = ready_made(import_campaign(io.BytesIO(exported(table.gm)), table.gm.user))["read_runes"]
    assert (copy.skill, copy.tags) == ("Lore", {"illusion"})
    api_as(table.gm).patch(table.api(), {"skills": []})
    assert rated(table, "read_runes", table.noa) == 10


def test_a_wrong_tie_is_refused_and_changes_nothing(table):
    assert "Athletics" in patch(table, "swim", skill="athletcs").json()["skill"][0]
    assert "Fear" in patch(table, "swim", tags=["feer"]).json()["tags"][0]
    assert patch(table, "fly", skill="athletics").status_code == 404
    assert patch(table, "swim", table.player, skill="athletics").status_code == 403
    answer = submit(pages_as(table.gm), table.page("settings/ready-made/"), {"swim-tags": "feer"})
    assert "Swim, Against" in problems(answer)
    assert not table.campaign.ties.exists()


def test_a_rating_takes_a_check_or_a_ready_made_one(table):
    client, address = api_as(table.gm), table.api(f"characters/{table.kariol.pk}/rating/")
    both = {"ready_made": "swim", "check": {"kind": "save", "attributes": ["luck"]}}
    assert [list(client.post(address, it).json()) for it in ({}, both)] == [["check"], ["ready_made"]]


def test_the_page_ties_only_what_was_changed_on_it(table):
    client, url = pages_as(table.gm, **HEBREW), table.page("settings/ready-made/")
    opened = form_values(client.get(url), "seen")
    tie(table.gm, "bend_bars", {"skill": "athletics"})
    send(client, url, opened | {"swim-skill": "athletics"})
    assert list(table.campaign.ties.values_list("key", flat=True)) == ["bend_bars", "swim"]
    assert rated(table, "swim") == 16


def test_a_suggested_skill_comes_only_when_asked_for_and_once(table):
    client, url = pages_as(table.gm), table.page("settings/terms/")
    assert "whoever lacks the skill loses 4" in read(client.get(url)).one(id="suggested").text
    assert (Campaign.objects.first().skills, rated(table, "read_runes")) == (["athletics"], 10)
    page = client.post(f"{url}suggested/", {"key": "ciphers"}, follow=True)
    assert "now crude rolls: Break a cipher, Read runes" in text(page)
    assert not read(page).all(id="suggested-ciphers")
    again = api_as(table.gm, **HEBREW).post(table.api("skills/suggested/"), {"key": "ciphers"})
    assert again.json() == {"key": "ciphers", "name": "Ciphers and runes", "checks": []}
    assert Campaign.objects.first().skills == ["athletics", "Ciphers and runes"]
    assert rated(table, "read_runes") == 6


@pytest.mark.usefixtures("runes")
@pytest.mark.parametrize("preset", ["dodge_spit", "read_runes", "find_trap"])
def test_another_attribute_keeps_nothing_of_the_ready_made_check(table, preset):
    tie(table.gm, "read_runes", {"skill": "Runes"})
    change_character(table.gm, table.kariol, {"skills": {"Runes": 4, "athletics": 4}})
    client, url = pages_as(table.player), table.kariol.get_absolute_url()
    picked = form_values(client.get(url, {"preset": preset}), "kind") | {"attribute": "willpower"}
    answer = client.get(f"{url}rating/", picked, headers=HTMX)
    assert rating(answer) == 10
    assert not [it for it in read(answer).all(name="tags") if "checked" in it.attrs]


def test_nor_does_a_new_check_though_it_keeps_what_the_gm_picked(table):
    client, url = pages_as(table.gm), table.page("adventures/checks/new/")
    ticked = form_values(client.get(url, {"preset": "dodge_spit"}), "kind") | {"tags": ["acid", "fear"]}
    send(client, url, form_values(client.get(url, ticked), "kind") | {"attribute": "willpower"})
    assert str(table.campaign.prepared_checks.get()) == "Save against Fear: Willpower"


def test_a_ready_made_call_is_named_in_its_readers_language(table):
    submit(pages_as(table.gm), table.page("adventures/checks/new/"), {"preset": "resist_fear"})
    prepared = {"prepared": table.campaign.prepared_checks.get().pk}
    pages_as(table.gm).post(table.page("table/roll-calls/"), prepared)
    phone = text(pages_as(table.player, **HEBREW).get(table.page("table/")))
    assert "התנגדות לפחד" in phone
    assert "Resist fear" not in phone


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("Swim", {"attribute": "wisdom"}, "Attribute check: Wisdom"),
        ("Swim", {"preset": "bluff"}, "Bluff"),
        ("Swim", {"dice": "3d10", "situational": "2"}, "Swim"),
        ("The river", {"attribute": "wisdom"}, "The river"),
        ("", {"situational": "2-"}, "Attribute check: Fitness, situational −2"),
    ],
)
def test_an_automatic_name_follows_the_roll(table, name, typed, expected):
    check = create_check(table.gm, name=name, check=READY_MADE["swim"], dice=Dice(2, 12))
    submit(pages_as(table.gm), check.get_absolute_url(), typed)
    check.refresh_from_db()
    assert str(check) == expected


def test_so_it_does_in_the_api_and_a_named_check_states_its_modifier(table):
    checks = [
        create_check(table.gm, name=it, check=READY_MADE["swim"], dice=Dice(2, 12)) for it in ("Swim", "Ford")
    ]
    body = {"check": {"kind": "save", "attributes": ["luck"], "situational": 3}}
    names = [api_as(table.gm).patch(table.api(f"checks/{it.pk}/"), body).json()["name"] for it in checks]
    assert names == ["", "Ford"]
    for page in ("table/", "adventures/"):
        assert "Ford 2d12 situational +3" in text(pages_as(table.gm).get(table.page(page)))
