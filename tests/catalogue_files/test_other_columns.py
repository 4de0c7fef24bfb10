"""Another game's list keeps every column, and no tier is guessed."""

import json

import pytest
from django.core.management import CommandError

from campaign.catalogue_files.columns import CREATURES, ITEMS
from campaign.catalogue_files.display import result_context
from campaign.catalogue_files.planning import plan_for
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import import_into
from tests.catalogue_files.kit import effect, entries, example, faults, gist, reading_of, xlsx
from tests.catalogue_files.test_importing import command, load
from tests.conftest import api_as


def fields(entry):
    return {it["name"]: it["value"] for it in entry["free_fields"]}


def notes(kind, content, **choices):
    return " ".join(reading_of(kind, content, **choices).notes)


def test_statistics_stay_under_their_headers_and_numbers_may_be_counters(db):
    rat, guard = entries(CREATURES, example("stats.csv"))
    assert list(fields(rat).items()) == [("נקודות פגיעה", "6"), ("שריון", "11"), ("התקפה", "נשיכה 1ק4")]
    assert (fields(guard)["התקפה"], rat["notes"]) == ("חנית 1ק8+2", "בורח מאש")
    parsed = reading_of(CREATURES, example("stats.csv"))
    assert "kept as free fields" in parsed.notes[0]
    offered = result_context(parsed, plan_for(Scope(CREATURES), parsed))["headings"]
    assert [it.text for it, options in offered if "counter" in dict(options)] == ["נקודות פגיעה", "שריון"]
    printed = command("creatures", "stats.csv", "--json", "--dry-run", "--column", "נקודות פגיעה=counter")
    assert json.loads(printed)[1]["counters"] == [{"name": "נקודות פגיעה", "value": 34, "maximum": 34}]


def test_a_number_with_a_remark_keeps_both():
    text = "Name;Tier;HP;Arrows;WIS;Athletics\nOgre;epic;1,059 (7d10+21);3/20;7;2\nImp;epic;—;;;0"
    columns = {"HP": "counter", "Arrows": "counter", "WIS": "wisdom", "Athletics": "skill"}
    ogre, imp = entries(CREATURES, text, columns=columns)
    assert [tuple(it.values()) for it in ogre["counters"]] == [("HP", 1059, 1059), ("Arrows", 3, 20)]
    assert (ogre["attributes"], ogre["skills"]) == ({"wisdom": 7}, {"athletics": 2})
    assert fields(ogre) == {"HP": "1,059 (7d10+21)"}
    assert not any(imp[key] for key in ("counters", "attributes", "skills", "free_fields"))
    assert faults(CREATURES, text.replace("—", "many"), columns=columns) == [
        "Row 3, column “HP”: “many” is not a whole number."
    ]


def test_awkward_columns_are_kept_or_named():
    text = f"Name,Tier,Attack,Attack,,Range,Lore\nRat,3,bite,claw,small,5,{'x' * 20_001}"
    text += "\nRat,3,kick,claw\n,,,,sum"
    assert fields(entries(CREATURES, text)[0]) == {
        "Attack": "bite; kick",
        "Attack 2": "claw",
        "E": "small",
        "Range": "5",
    }
    assert [note.rpartition(": ")[2] for note in reading_of(CREATURES, text).notes[1:]] == ["3.", "2.", "4."]
    wide = "\n".join(",".join([start, *(f"c{n}" for n in range(60))]) for start in ("Name,Tier", "Rat,3"))
    kept = entries(CREATURES, wide)[0]["free_fields"]
    assert (len(kept), kept[-1]["value"].splitlines()) == (50, [f"c{n}: c{n}" for n in range(49, 60)])


def test_plain_gear_needs_only_names():
    found = entries(ITEMS, example("plain-gear.csv"))
    assert gist(found) == [("Glass key", 0, []), ("Whistling boots", 0, [])]
    assert fields(found[1]) == {"Type": "Footwear", "Rarity": "Rare"}
    assert fields(entries(ITEMS, "Name,Tier\nKey,2")[0]) == {"Tier": "2"}


def test_a_reimport_changes_only_the_columns_that_it_has(table):
    scope = Scope(CREATURES, table.gm)
    load(scope, "Name,Tier,Size,Bite,Counter: HP,Attribute: Luck\nRat,3,tiny,1d4,6,9")
    load(scope, "Name,Tier,Speed,size,Bite,Attribute: Wisdom\nRat,3,30,small,,4")
    rat = table.campaign.creatures.get()
    assert [tuple(it.values()) for it in rat.free_fields] == [("size", "small"), ("Speed", "30")]
    assert (rat.counters[0]["value"], rat.attributes) == (6, {"luck": 9, "wisdom": 4})


@pytest.mark.parametrize(
    ("content", "waiting"),
    [
        (example("levels.csv"), ["1", "2", "3", "4", "5"]),
        ("Name,Tier\nRat,1/2\nBear,5\nRoc,epic", ["1/2", "5"]),
        ("Name,Tier\nRat,3.0\nBear,80\nRoc,epic", []),
    ],
)
def test_numbers_are_points_only_when_every_one_is(content, waiting):
    assert [it.value for it in reading_of(CREATURES, content).unknowns] == waiting


def test_ranges_give_tiers_and_leave_the_rest_waiting():
    levels = ["0", "¼", "0.5", "CR 2", "3 (700 XP)", "9", "2025-01-04", "30"]
    text = "Name\tCR\n" + "\n".join(f"{place}\t{it}" for place, it in enumerate(levels))
    choices = {"columns": {"CR": "tier"}, "up_to": {"rabble": "1/2", "challenging": "3", "deadly": "10"}}
    assert [it[:5] for it in faults(CREATURES, text, **choices)] == ["Row 8", "Row 9"]
    values = {"tier": {"2025-01-04": "rabble", "30": "epic", "0": "routine"}}
    assert [it["tier"][:3] for it in entries(CREATURES, text, values=values, **choices)] == (
        ["rou", "rab", "rab", "cha", "cha", "dea", "rab", "epi"]
    )
    for up_to, reason in (({"rabble": "4", "epic": "2"}, "higher number"), ({"epic": "all"}, "not a number")):
        assert reason in faults(CREATURES, text, **choices | {"up_to": up_to})[0]


@pytest.mark.parametrize(
    "content",
    [
        example("no-header.tsv"),
        "אספסוף,Goblin,6\nשגרתי,Orc,9\nקטלני,Ogre,30",
        xlsx(A=[["My foes"], ["Goblin", "rabble"], ["Orc", "routine"], ["Ogre", "deadly"]]),
    ],
    ids=["pasted", "tier first", "under a title"],
)
def test_rows_with_no_header_keep_the_first(content):
    assert [it[:2] for it in gist(entries(CREATURES, content))] == [
        ("Goblin", "rabble"),
        ("Orc", "routine"),
        ("Ogre", "deadly"),
    ]
    assert "no header" in notes(CREATURES, content)


def test_where_the_cells_do_not_tell_a_person_says_that_there_is_no_header():
    assert [it["name"] for it in entries(ITEMS, "Rope\t5\nTorch\t1")] == ["Rope", "Torch"]
    assert "“Name” is missing" in faults(ITEMS, "Rope\nTorch")[0]
    assert len(entries(ITEMS, "Rope\nTorch", has_header=False)) == 2


def test_another_tools_json_is_mapped_as_a_table_is(db):
    for options, reason in (([], "“Tier” is missing"), (["--column", "cr=tier"], "is: 1/4 and 3.")):
        with pytest.raises(CommandError) as refusal:
            command("creatures", "foreign.json", *options)
        [_nothing_saved, message] = str(refusal.value).splitlines()
        assert reason in message
    options = ["--column", "cr=tier", "--up-to", "rabble=1", "--up-to", "deadly=5", "--json"]
    found = json.loads(command("creatures", "foreign.json", *options))
    assert [(it["tier"], fields(it)) for it in found] == [("rabble", {"hp": "6"}), ("deadly", {"hp": "34"})]


@pytest.mark.parametrize("wrap", [lambda it: {"count": 1, "results": [it]}, lambda it: {"Ogre": it}, dict])
def test_nested_keys_are_columns(wrap):
    ogre = {
        "name": "Ogre",
        "system": {"cr": 2, "hp": {"max": 59}},
        "skills": {"perception": 13},
        "senses": ["sight", "smell"],
        "actions": [{"name": "Club", "desc": "2d8+4"}, {"name": "Rock", "reach": 30, "thrown": True}],
    }
    choices = {"columns": {"system.cr": "tier", "system.hp.max": "counter"}, "up_to": {"deadly": "2"}}
    [found] = entries(CREATURES, json.dumps(wrap(ogre)), **choices)
    assert (found["tier"], found["counters"][0]["value"], found["skills"]) == ("deadly", 59, {})
    assert fields(found) == {
        "skills.perception": "13",
        "senses": "sight, smell",
        "actions": "Club: 2d8+4\nRock: reach: 30; thrown: true",
    }


@pytest.mark.parametrize("kind", [CREATURES, ITEMS])
def test_what_the_api_answers_can_be_pasted(table, kind):
    sent = {"name": "Rat", "free_fields": [{"name": "Bite", "value": "1d4"}]}
    if kind is CREATURES:
        sent |= {"tier": "epic", "attributes": {"luck": 3}, "skills": {"athletics": 1}}
        sent |= {"counters": [{"name": "HP", "value": 3, "maximum": None}]}
    gm, url = api_as(table.gm), table.api(f"{kind.key}/")
    gm.post(url, sent)
    theirs = Scope(kind, table.outsider)
    assert import_into(theirs, reading_of(kind, gm.get(url, {"site": "no"}).content)).applied
    [(_pk, _key, stored)] = theirs.entries()
    assert stored | sent == stored


def test_a_strict_workbook_is_not_called_empty():
    assert faults(CREATURES, example("strict.xlsx"))[0].endswith("Save it as an ordinary XLSX.")


def test_commas_between_kinds_of_thing_are_explained():
    belt, _charm, coin, band = (it["effects"] for it in entries(ITEMS, example("either-or.csv")))
    assert (coin, belt) == ([effect(1)], [effect(2, attributes=["strength"], skills=["athletics"])])
    assert band == [effect(2, attributes=["strength", "dexterity"])]
    assert notes(ITEMS, example("either-or.csv")).endswith("two rows: Climber's belt and Runner's charm.")
    assert not notes(ITEMS, "Name,Bonus,Applies to\nBelt,2,saves: strength")
