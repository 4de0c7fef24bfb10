"""Whatever a reader is given, it answers with a result or a clear error."""

import io
import json
import zipfile
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from campaign.catalogue_files.columns import KINDS
from campaign.catalogue_files.effect_filters import FilterParser, filters_text
from campaign.catalogue_files.parsing import parse_file
from campaign.game.dice import read_dice
from tests.catalogue_files.kit import example, zipped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
kinds = st.sampled_from(list(KINDS.values()))
WORDS = [
    "saves",
    "אש",
    "כוח",
    "all rolls",
    "Name",
    "Tier",
    "Bonus",
    "Applies to",
    "Tags",
    "epic",
    "2",
    "1-",
    " נגד ",
]


def texts(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=20).map("".join)


cells = texts(*WORDS, *",;:\t\n\r\"“”'= \0\u200f")
KEYS = ["name", "tier", "tags", "armour", "effects", "value", "rolls", "skills", "hidden", "namesake"]
KEYS += ["free_fields", "counters", "attributes", "checks", "condition", "translations", "price"]
documents = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from([*WORDS, "\ud800"]) | cells,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=12,
)


def assert_sound(kind, content):
    reading = parse_file(kind, content)
    assert not (reading.problems and reading.drafts)
    assert all(str(problem).encode() for problem in reading.problems)
    stored = json.dumps(reading.entries(), ensure_ascii=False).encode()
    assert all(0 < len(entry["name"]) <= 100 for entry in reading.entries())
    # What was read is itself a file, and means the same.
    assert parse_file(kind, stored).entries() == reading.entries()


@seeded
@given(texts(*"0123456789dDק+- \u200f"))
def test_dice(text):
    try:
        dice = read_dice(text)
    except ValidationError as error:
        messages = error.messages
    else:
        assert rules.parse_dice(str(dice)) == dice
        return
    assert "%(" not in messages[0] or "%(" in text


@seeded
@given(cells)
def test_an_effect_is_refused_or_reads_back_from_its_own_text(text):
    with suppress(ValidationError):
        filters = FilterParser().read(text)
        try:
            assert FilterParser().read(filters_text(filters)) == filters
        except ValidationError as error:
            pytest.fail(f"{filters_text(filters)!r} was refused: {error}")


@seeded
@given(kinds, st.binary(max_size=200))
def test_any_bytes(kind, content):
    assert_sound(kind, content)


@seeded
@given(kinds, st.lists(cells, max_size=4), st.sampled_from(["utf-8", "utf-16", "cp1255"]))
def test_any_rows_under_a_header(kind, rows, encoding):
    header = (
        "Name,Tier,Tags,Notes,Size,Counter: HP"
        if kind.key == "creatures"
        else "Name,Description,Bonus,Applies to,"
    )
    assert_sound(kind, "\n".join([header, *rows]).encode(encoding, "replace"))


@seeded
@given(kinds, st.lists(st.dictionaries(st.sampled_from(KEYS), documents, max_size=4), max_size=2))
def test_any_json(kind, document):
    assert_sound(kind, json.dumps([{"name": "A"} | entry for entry in document]).encode())


@settings(seeded, max_examples=60)
@given(st.sampled_from(["creatures.xlsx", "creatures.ods"]), st.data())
def test_any_damage_inside_a_workbook(name, data):
    with zipfile.ZipFile(io.BytesIO(example(name))) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    part = data.draw(st.sampled_from([it for it in parts if any(w in it for w in ("content", "xl/"))]))
    start = data.draw(st.integers(0, len(parts[part])))
    patch = data.draw(st.sampled_from([b"", b"9" * 12, b"-", b"<", b"x"]))
    parts[part] = parts[part][:start] + patch + parts[part][start + data.draw(st.integers(0, 30)) :]
    assert_sound(KINDS["creatures"], zipped(parts))
