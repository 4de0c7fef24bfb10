"""Every export and template imports back unchanged."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation
from openpyxl import load_workbook

from campaign.adventures.services import create_check
from campaign.catalogue_files import columns
from campaign.catalogue_files.columns import CREATURES, ITEMS, KINDS
from campaign.catalogue_files.exporting import FORMATS, export
from campaign.catalogue_files.parsing import parse_file
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import import_into
from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import create_entry
from campaign.characters.services import save_condition
from campaign.core import db
from campaign.creatures.models import Creature
from campaign.game import words
from campaign.items.models import Item
from rules import READY_MADE, Dice
from tests.campaign_files.test_formats import as_far_as, column_added

FORMULAS = ["=1+1", "+1 sword", "-cursed", "@home"]
AWKWARD = [*FORMULAS, "'=guarded", "#REF!", "007", "TRUE", 'a "b", c; d', "Twin", "twin", "Name", "שֵׁם"]
FIELDS = [
    ["Size", "Bite"],
    ["Bite", "Size"],
    ["Tier", "Rangd", "Counter: x"],
    [],
    ["size", "Bonus 2", "size"],
]
every_format = pytest.mark.parametrize("extension", FORMATS)


@pytest.fixture
def stocked(table):
    effects = [
        {"value": 0},
        {"value": -2, "hidden": True, "rolls": ["save", "skill_check"], "attributes": ["luck"]},
        *[{"value": 1, "skills": ["athletics", "luck", 'a: "b", c'], "tags": ["fire", "fier", "-x"]}] * 2,
    ]
    curse = save_condition(table.gm, name="Curse", hidden=True, rounds=2)
    for place, name in enumerate(AWKWARD):
        text = f"{name}\nsecond line"
        fields = [{"name": it, "value": text} for it in (name, *FIELDS[place % len(FIELDS)])]
        shown = [it | {"for_players": bool((place + at) % 2)} for at, it in enumerate(fields)]
        facts = {"armour": place - 2, "effects": effects[: place % 5], "free_fields": shown}
        create_entry(Item, table.gm, name=name, description=text, **facts)
        facts = {
            "tier": "epic",
            "ranged": place % 2,
            "tags": [name, "x"],
            "skills": {name: 1, "athletics": 2},
        }
        facts["free_fields"] = fields + [{"name": "Empty", "value": ""}] * (place == 3)
        facts["counters"] = [{"name": name, "value": place - 1, "maximum": (None, place - 1, 20)[place % 3]}]
        creature = create_entry(
            Creature, table.gm, name=name, notes=text, attributes={"luck": place}, **facts
        )
        for check in list(READY_MADE.values())[place : place + place % 3]:
            facts = {"on_failure": text, "condition": curse if place % 2 else None, "dice": Dice(3, 10)}
            create_check(table.gm, creature=creature, check=check, **facts)
    return table


def imported(scope, content):
    plan = import_into(scope, parse_file(scope.kind, content, filters=scope.filter_parser()))
    assert not plan.problems
    return plan


def contents(scope):
    return [values for _pk, _key, values in scope.entries()]


@every_format
@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_campaigns_export_comes_back_as_it_was(stocked, kind, language, extension):
    ours, theirs = Scope(KINDS[kind], stocked.gm), Scope(KINDS[kind], stocked.outsider)
    with translation.override(language):
        content = export(ours, extension)
    plan = imported(ours, content)
    assert (plan.size, plan.unchanged) == (0, len(AWKWARD))
    imported(theirs, content)
    assert contents(theirs) == contents(ours)


@every_format
def test_the_sites_export_keeps_translations_and_marks(book_items, extension):
    Item.objects.filter(name_en="Athletics ring").update(retired=True, sample=True)
    copy = Scope(ITEMS, catalogue=Catalogue.objects.create(name="Copy"))
    imported(copy, export(Scope(ITEMS), extension))
    assert contents(copy) == contents(Scope(ITEMS))


@every_format
def test_text_that_a_file_cannot_hold_exactly_still_counts_as_unchanged(table, extension):
    create_entry(Creature, table.gm, name="\u200fTwo  spaces", tier="epic", notes="bell\x07\r\nend ")
    scope = Scope(CREATURES, table.gm)
    assert imported(scope, export(scope, extension)).unchanged == 1


@every_format
@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_template_imports_and_changes_nothing(book_items, kind, language, extension):
    with translation.override(language):
        plan = imported(Scope(KINDS[kind]), export(Scope(KINDS[kind]), extension, template=True))
    assert (plan.size, plan.notes) == (0, [])


def test_an_imported_list_goes_out_under_its_own_headers(table):
    scope = Scope(CREATURES, table.gm)
    imported(scope, b"Name,Tier,Size,Speed,Bite,Counter: HP\nRat,3,tiny,,1d4,6\nBat,3,tiny,40,1d2,3/5")
    assert [row[5:] for row in csv.reader(io.StringIO(export(scope, "csv").decode()))] == [
        ["Counter: HP", "Size", "Speed", "Bite"],
        ["6", "tiny", "", "1d4"],
        ["3/5", "tiny", "40", "1d2"],
    ]


def test_no_text_becomes_a_formula(stocked):
    scope = Scope(CREATURES, stocked.gm)
    sheet = load_workbook(io.BytesIO(export(scope, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:5]] == [(it, "s") for it in FORMULAS]
    text = export(scope, "csv").decode()
    assert text.startswith("\ufeff")
    assert not [
        cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@"))
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_json_of_format_1_is_read_and_written_as_it_was(db, kind):
    content = (Path(__file__).parents[1] / "kept" / f"{kind}-1.json").read_bytes()
    scope = Scope(KINDS[kind], catalogue=Catalogue.objects.create(name="Kept"))
    imported(scope, content)
    assert as_far_as(json.loads(content), json.loads(export(scope, "json"))) == json.loads(content)


@every_format
@pytest.mark.parametrize(
    ("field", "value"),
    [
        (lambda: db.NumberField("Extra", allowed=range(10), default=7), 0),
        (lambda: db.NumberField("Extra", allowed=range(10), null=True), 0),
        (lambda: db.YesNoField("Extra", default=True), False),
        (lambda: db.WordField("Extra", words=words.EXHAUSTION, blank=True), "light"),
        (lambda: db.WordsField("Extra", words=words.ATTRIBUTES), ["luck", "wisdom"]),
        (lambda: db.TextField("Extra"), "Bites"),
    ],
)
def test_a_new_field_is_a_column_unasked(table, field, value, extension):
    with column_added(Creature, "extra", field()):
        kind = replace(CREATURES, columns=columns._columns(Creature, "creature"))
        create_entry(Creature, table.gm, name="Rat", tier="rabble", extra=value)
        create_entry(Creature, table.gm, name="Bat", tier="epic")
        ours, theirs = Scope(kind, table.gm), Scope(kind, table.outsider)
        imported(theirs, export(ours, extension))
        assert contents(theirs) == contents(ours)
        assert contents(theirs)[0]["extra"] == value
