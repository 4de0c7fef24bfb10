"""A file as people really save it gives the same result as a clean one."""

import csv
import io

import pytest

from campaign.catalogue_files.columns import CREATURES, ITEMS
from tests.catalogue_files.kit import (
    FIVE_CREATURES,
    FIVE_ITEMS,
    entries,
    example,
    faults,
    gist,
    ods,
    ods_row,
    reading_of,
    xlsx,
    zipped,
)

CLEAN = example("items-he.csv").decode("utf-8-sig")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
RAT = [["Name", "Tier"], ["Rat", "rabble"]]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED_AS = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1255")},
    "semicolons": written(ROWS, delimiter=";"),
    "tabs": written(ROWS, delimiter="\t"),
    "sep line": "sep=;\r\n" + written(ROWS, delimiter=";"),
    "old Mac line ends": written(ROWS, lineterminator="\r"),
    "doubled carriage returns": written(ROWS, lineterminator="\r\r\n"),
    "all quoted": written(ROWS, quoting=csv.QUOTE_ALL),
    "spaces around quotes": written(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "title with commas": "חפצים, קמעות, ועוד\n\n" + written(ROWS, delimiter=";"),
    "empty rows and columns": written([[], *(["", row[0], "", *row[1:], ""] for row in ROWS), [""] * 8]),
    "columns reversed": written(row[::-1] for row in ROWS),
    "empty extra column": written([*row, "מחיר" if row is ROWS[0] else ""] for row in ROWS),
    "stray spaces and marks": written([f"\u200f {cell}\xa0\u200e" for cell in row] for row in ROWS),
    "niqqud": CLEAN.replace("שם,", "שֵׁם,", 1).replace("כוח", "כֹּחַ"),
    "decimals": CLEAN.replace("2+", "2.0").replace("1-", '"−1,0"'),
    "joined files": written([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "a later sheet": xlsx(Notes=[["Read me"], ["Name", "Session"]], Beasts=RAT, Items=[["Title"], [], *ROWS]),
}


@pytest.mark.parametrize("name", ["items-he.csv", "items-he-excel.csv", "items-he.xlsx", "items-he.ods"])
def test_the_example_items(name):
    found = entries(ITEMS, example(name))
    assert gist(found) == FIVE_ITEMS
    assert [entry["description"] for entry in found] == ["קטן, מרופט ושימושי", "", "", "", "כבדות"]


@pytest.mark.parametrize("name", ["creatures.csv", "creatures.xlsx", "creatures.ods"])
def test_the_example_creatures(name):
    found = entries(CREATURES, example(name))
    assert gist(found) == FIVE_CREATURES
    assert (found[1]["tags"], found[1]["notes"]) == (["cave", "forest"], "Flees when alone")


def test_a_misspelt_tier_gets_its_row_column_value_and_likely_meaning():
    assert faults(CREATURES, example("creatures-bad-tier.csv")) == [
        "Row 3, column “Tier”: “קטלנ” is not known. Did you mean “קטלני”?"
    ]


def test_rows_with_an_extra_cell_are_named():
    [fault] = faults(CREATURES, example("creatures-extra-cell.csv"))
    assert fault.startswith("Rows 2 and 3 have more cells than the header.")


@pytest.mark.parametrize("way", SAVED_AS)
def test_however_it_was_saved(way):
    assert entries(ITEMS, SAVED_AS[way]) == entries(ITEMS, CLEAN)


@pytest.mark.parametrize(("name", "encoding"), [("Fée", "cp1252"), ("דב", "utf-8")])
def test_the_only_letter_that_is_not_ascii_may_come_late(name, encoding):
    rows = "".join(f"Rat {n},3,{'x' * 300}\n" for n in range(1000))
    assert entries(CREATURES, f"Name,Tier,Notes\n{rows}{name},3,".encode(encoding))[-1]["name"] == name


@pytest.mark.parametrize("inside", ['json\n[{"name": "Rat", "tier": 3}]', "csv\nName,Tier\nRat,3"])
def test_what_was_copied_from_a_chat_keeps_its_fence(inside):
    assert gist(entries(CREATURES, f"```{inside}\n```\n")) == [("Rat", "rabble", False)]


def test_a_quoted_cell_keeps_its_breaks_and_is_one_row():
    text = 'Name,Tier,Notes\r\nRat,3,"One\r\nTwo"\r\n'
    assert entries(CREATURES, text)[0]["notes"] == "One\nTwo"
    assert entries(CREATURES, text.replace('Two"', 'Two" '))[0]["notes"] == "One\nTwo"
    assert faults(CREATURES, text + "Bat,,")[0].startswith("Row 3,")


def test_a_pasted_cell_may_begin_with_a_quoted_word():
    assert entries(CREATURES, 'Name\tTier\n"Big" rat\t3')[0]["name"] == "Big rat"


def test_a_merged_name_stands_for_each_of_its_rows():
    rows = [ROWS[0], ROWS[-2], [None, *ROWS[-1][1:]]]
    assert gist(entries(ITEMS, xlsx(lambda book: book["A"].merge_cells("A2:A3"), A=rows))) == FIVE_ITEMS[-1:]


def test_of_two_fitting_sheets_someone_must_choose():
    book = xlsx(Cave=RAT, Sky=[RAT[0], ["Roc", 80.0]])
    assert faults(CREATURES, book) == ["More than one sheet has such a table: Cave and Sky. Choose one."]
    assert gist(entries(CREATURES, book, sheet="sky")) == [("Roc", "epic", False)]
    assert "no sheet “Sea”" in faults(CREATURES, book, sheet="Sea")[0]


def test_a_hidden_sheet_is_passed_over():
    book = xlsx(lambda book: setattr(book["Old"], "sheet_state", "hidden"), New=RAT, Old=RAT)
    assert reading_of(CREATURES, book).sheet == "New"


@pytest.mark.parametrize("cell", ["=1+1", "#REF!"])
def test_a_formula_with_no_result_is_not_an_empty_cell(cell):
    [fault] = faults(ITEMS, xlsx(A=[["Name", "Armour"], ["Helm", cell]]))
    assert fault.startswith("Row 2, column “Armour”: The cell's formula has no result")


def test_a_stray_cell_in_the_last_corner_costs_no_grid():
    book = xlsx(lambda book: book["A"].cell(1_048_576, 16_384, "x"), A=RAT)
    assert gist(entries(CREATURES, book)) == [("Rat", "rabble", False)]
    padding = ods_row("", times=10**9, across=10**9)
    assert len(entries(CREATURES, ods(ods_row(*RAT[0]) + padding + ods_row(*RAT[1])))) == 1


REFUSED = {
    "empty": (b" \n,,\n", "The file is empty"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a file that can be read"),
    "old Excel": (b"\xd0\xcf\x11\xe0\xa1\xb1", "old format"),
    "cut short": (xlsx(A=RAT)[:-200], "workbook is damaged"),
    "another zip": (zipped({"word/document.xml": ""}), "not a file that can be read"),
    "open quote": ('Name,Tier,Notes\nRat,3,"One\nBat,3,\n', "Row 2: A cell opens with a quote mark"),
    "open quote in the last row": ('Name,Tier,Notes\nRat,3,"One', "Row 2: A cell opens with a quote mark"),
    "open quote, closed by a later cell": (
        'Name,Tier,Notes\nRat,3,"One\nBat,3,"Two"\n',
        "Row 2: A cell opens",
    ),
    "cut inside a letter": ("Name,Tier\nעכבר,3\nע".encode()[:-1], "not a file that can be read"),
    "too large": (b"x" * (10 * 2**20 + 1), "larger than 10 MB"),
    "too long": ("Name,Tier\n" + "Rat,3\n" * 20_001, "more than 20,000 rows"),
    "too long in JSON": ("[" + "{}," * 20_000 + "{}]", "more than 20,000 rows"),
    "repeated without end": (ods(ods_row(*RAT[0]) + ods_row(*RAT[1], times=10**12)), "more than 20,000 rows"),
    "broken JSON": ('[{"name": }]', "broken at line 1, column 11"),
    "JSON under a comment": ('// mine\n[{"name": "Rat"}]', "broken at line 1, column 1"),
    "newer JSON": ('{"format": "melestra-catalogue", "version": 2}', "newer version"),
    "other JSON": ('{"title": "Rat"}', "neither a catalogue's export nor a list"),
    "misspelt key": ('[{"name": "Rat", "teir": 3}]', "Did you mean “tier”?"),
}


@pytest.mark.parametrize("way", REFUSED)
def test_a_file_that_cannot_be_read_says_why(way):
    content, reason = REFUSED[way]
    [fault] = faults(CREATURES, content)
    assert reason in fault


def test_a_workbook_is_not_unpacked_past_the_limit():
    [fault] = faults(CREATURES, zipped({"content.xml": b" " * (100 * 2**20 + 1)}))
    assert "more than 100 MB" in fault


def test_the_last_row_within_the_limit_is_read():
    assert len(entries(CREATURES, "Name,Tier\n" + "".join(f"{n},3\n" for n in range(20_000)))) == 20_000
