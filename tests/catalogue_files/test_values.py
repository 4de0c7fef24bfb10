"""What headers and cells mean."""

import pytest
from django.utils import translation

from campaign.catalogue_files.columns import CREATURES, ITEMS
from tests.catalogue_files.kit import effect, entries, example, faults, gist, reading_of

HEADER = "Name\tBonus\tApplies to\tArmour\n"


@pytest.mark.parametrize(
    ("cell", "filters"),
    [
        ("ALL ROLLS", {}),
        ("גלגול הצלה", {"rolls": ["save"]}),
        ("saves:Fire, חומצה", {"rolls": ["save"], "tags": ["fire", "acid"]}),
        ("גלגולי הצלה נגד רעל", {"rolls": ["save"], "tags": ["poison"]}),
        ("fire", {"tags": ["fire"]}),
        ("saves: cold", {"rolls": ["save"], "tags": ["cold"]}),
        ("חכמה, כח", {"attributes": ["strength", "wisdom"]}),
        ("כוח רצון", {"attributes": ["willpower"]}),
        ("בדיקות כישרון; התגנבות", {"rolls": ["skill_check"], "skills": ["התגנבות"]}),
        ("saves: dexterity, fire", {"rolls": ["save"], "attributes": ["dexterity"], "tags": ["fire"]}),
        ("בדיקות כשרון: אתלטיקה", {"rolls": ["skill_check"], "skills": ["athletics"]}),
        ('saves: "luck"', {"rolls": ["save"], "tags": ["luck"]}),
        ("כשרון: התגנבות", {"skills": ["התגנבות"]}),
        ("כל גלגולי ההצלה מפני אש.", {"rolls": ["save"], "tags": ["fire"]}),
        ("stealth", {"skills": ["stealth"]}),
        ("“lock”", {"skills": ["lock"]}),
        ('saves, "lore: old, new"', {"rolls": ["save"], "skills": ["lore: old, new"]}),
    ],
)
def test_what_an_effect_applies_to(cell, filters):
    assert entries(ITEMS, f"{HEADER}Ring\t2\t{cell}")[0]["effects"] == [effect(2, **filters)]


@pytest.mark.parametrize(
    ("cell", "likely"),
    [
        ("savs", "saves"),
        ("אתלתיקה", "אתלטיקה"),
        ("saves: fier", "fire"),
        ("saves: dexterty", "dexterity"),
        ("STR/Dex", "strength, dexterity"),
        ("strength saves", "saves, strength"),
        ("saves (fire)", "saves, fire"),
    ],
)
def test_a_slip_is_not_taken_for_a_new_skill(cell, likely):
    [fault] = faults(ITEMS, f"{HEADER}Ring\t2\t{cell}")
    assert f"Did you mean “{likely}”?" in fault


def test_all_problems_come_at_once():
    rows = [
        "A\t2.5\tsaves",
        "B\t2",
        "C\t\tsaves",
        "\t1\tsaves",
        "D\t\t\t100",
        "E\t\t\t1",
        "E\t\t\t2",
        "x" * 101,
    ]
    assert faults(ITEMS, HEADER + "\n".join(rows)) == [
        "Row 2, column “Bonus”: “2.5” is not a whole number.",
        "Row 3, column “Applies to”: Say what the bonus applies to, such as “all rolls” or “saves: fire”.",
        "Row 4, column “Bonus”: The bonus is missing.",
        "Row 5, column “Name”: The name is missing. For another effect of the same item, repeat its name.",
        "Row 6, column “Armour”: 100 is out of range: use -99 to 99.",
        "Row 8, column “Armour”: “2” differs from row 7, which has the same name.",
        "Row 9, column “Name”: The text has 101 characters, and the limit is 100.",
    ]


def test_problems_are_told_in_the_readers_language():
    with translation.override("he"):
        [fault] = faults(CREATURES, example("creatures-bad-tier.csv"))
    assert fault.startswith('שורה 3, עמודה "Tier"')


def test_an_items_rows_need_not_be_together_and_a_sign_tells_names_apart():
    rows = "Ring -1\t-1\tluck\nRing 1\t1\tluck\nRING −1\t2\tsaves"
    assert gist(entries(ITEMS, HEADER + rows)) == [
        ("Ring -1", 0, [effect(-1, attributes=["luck"]), effect(2, rolls=["save"])]),
        ("Ring 1", 0, [effect(1, attributes=["luck"])]),
    ]


def test_an_item_has_at_most_twenty_effects():
    assert faults(ITEMS, HEADER + "Ring\t1\tsaves\n" * 21) == [
        "Row 22, column “Bonus”: An item has at most 20 effects."
    ]


def test_what_may_be_a_mistake_is_noted():
    text = "Name,Bonus,Applies to,Price\nRing,1,saves,5\nRing,1,saves,\nTotal,,,"
    assert [note.rpartition(": ")[2] for note in reading_of(ITEMS, text).notes] == ["Price.", "3.", "4."]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Name,Tier,Ranged\nRat,deadly,TRUE\n,,FALSE\n,,FALSE", "Rat"),
        ("שם / Name;רמת כוח - Tier;Ranged\nחולדה;קטלנית;אמת", "חולדה"),
        ("```csv\nName,Tier,Ranged\nRat,deadly,✅\n```\n", "Rat"),
        ("| Name | Tier | Ranged |\r\n|---|:---:| --- |\r\n| Rat | deadly | y |", "Rat"),
        ("Name,Tier,Ranged\n???,deadly,y", "???"),
        ("Name,Tier,Ranged\n\u200dMage 🧙\u200d♀\ufe0f,deadly,y", "Mage 🧙\u200d♀\ufe0f"),
    ],
)
def test_one_creature_as_people_write_it(text, name):
    assert gist(entries(CREATURES, text)) == [(name, "deadly", True)]


def test_a_row_whose_cells_may_have_moved_is_noted():
    text = "Name,Tier,Tags,Notes\nRat,3,cave,\nWolf,5,cave, forest,"
    assert [note.rpartition(": ")[2] for note in reading_of(CREATURES, text).notes] == ["3."]


def test_hebrew_creature_headers():
    text = "שם;רמת כח;התקפה מרחוק;תגיות;הערות\nעכבר;5.0;✓;מערה;קטן"
    [rat] = entries(CREATURES, text)
    assert rat | {"tier": "routine", "ranged": True, "tags": ["מערה"], "notes": "קטן"} == rat


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        (CREATURES, "Name,Ranged\nRat,no", "The column “Tier” is missing. The header has Name and Ranged."),
        (ITEMS, "Name,Bonus,Armour\nRing,1,1", "The column “Applies to” is missing."),
        (ITEMS, "Bonus,Applies to\n1,saves", "The column “Name” is missing."),
        (ITEMS, example("creatures.csv"), "This looks like a file of another kind: Creatures."),
        (CREATURES, "Name,Tier,Rangd\nRat,3,yes", "“Rangd” is not known. Did you mean “ranged”?"),
        (CREATURES, "Name,Tier,רמת כוח\nRat,3,5", "Columns B and C all mean “Tier”."),
        (ITEMS, f"{HEADER}Shield\t2\tשריון", "A bonus to armour goes in a column of its own"),
        (ITEMS, f"{HEADER}Ring\t2\tN/A", "Say what the bonus applies to"),
        (ITEMS, "Name,Bonus,Applies to,Bonus 2,Applies to 2\nRing,1,saves,2,luck", "A row holds one effect."),
        (CREATURES, "Name,Tier,Ranged\nRat,3,FALSE\n,,TRUE", "The name is missing."),
        (CREATURES, "Name,Tier\nRat,4", "“4” is not one of: Rabble,"),
        (CREATURES, "Name,Tier\nRat,", "Row 2, column “Tier”: The tier is missing."),
        (CREATURES, "Name,Tier\nRat,3\nrat,5", "“5” differs from row 2"),
        (CREATURES, "Name,Tier,Ranged\nRat,3,maybe", "“maybe” is neither yes nor no."),
    ],
)
def test_what_is_ambiguous_is_refused(kind, text, reason):
    assert reason in " ".join(faults(kind, text))


def test_another_games_levels_are_never_taken_for_points():
    text, columns = "Bestiary\nBeast,CR,HP\nOgre,5,59\nImp,1/2,10", {"beast": "name", "CR": "tier"}
    reading = reading_of(CREATURES, text, columns=columns)
    assert [unknown.value for unknown in reading.unknowns] == ["5", "1/2"]
    found = entries(CREATURES, text, columns=columns, values={"tier": {"5": "deadly", "1/2": "3"}})
    assert gist(found) == [("Ogre", "deadly", False), ("Imp", "rabble", False)]
