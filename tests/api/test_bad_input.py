"""Bad input is 400, names its field, is told in the caller's language, and saves nothing."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from tests.api.bodies import QUESTIONS, ROWS
from tests.api.calls import CAMPAIGNS, ENCOUNTER, HEBREW, ok, problems
from tests.conftest import api_as

JSON = "application/json"
NULLABLE = {"dice", "total", "check.skill", "check.luck", "party.members", "player", "counters.0.maximum"}
# No field takes any of these.
WRONG = [[[]], {"no such key": {}}, 1.5, 10**30, "a\0b", "\ud800", float("nan"), "x" * 20_001]


@pytest.fixture
def gm(table):
    return api_as(table.gm, **{"Accept-Language": "he"})


def paths(node, path=()):
    if isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield (*path, key)
            yield from paths(inner, (*path, key))


def spoiled(body, path, value):
    body = deepcopy(body)
    reduce(getitem, path[:-1], body)[path[-1]] = value
    return json.dumps(body)


@pytest.mark.parametrize("route", ROWS + QUESTIONS)
@pytest.mark.slow
def test_a_wrong_value_anywhere_in_a_body(gm, valid, thorough):
    address, body = valid
    before = gm.get(address).json()
    for place, path in enumerate(paths(body)):
        field = ".".join(map(str, path))
        values = WRONG if field in NULLABLE else [*WRONG, None]
        for value in values if thorough else values[place % 3 :: 3]:
            found = problems(gm.post(address, spoiled(body, path, value), content_type=JSON))
            case = (field, ascii(value)[:20], found)
            assert any(f"{name}.".startswith(f"{field}.") for name in found), case
            assert all(HEBREW.search(message) and "None" not in message for message in found.values()), case
    assert gm.get(address).json() == before


@pytest.mark.parametrize("route", ROWS + QUESTIONS)
def test_an_unknown_key(gm, valid):
    assert list(problems(gm.post(valid[0], valid[1] | {"colour": "red"}))) == ["colour"]


def test_a_misspelt_key_is_offered_the_right_one(anyone):
    assert "way_out" in problems(anyone.post(ENCOUNTER, {"wayout": ""}))["wayout"]


@pytest.mark.parametrize("name", ["", "  ", "\u200f", "x" * 101])
def test_a_name_that_is_empty_or_too_long(gm, name):
    assert list(problems(gm.post(CAMPAIGNS, {"name": name}))) == ["name"]


def test_one_bad_key_keeps_the_good_ones_from_being_saved(gm, sheet):
    before = ok(gm.get(sheet))
    assert list(problems(gm.patch(sheet, {"name": "New", "counters": [{"name": "a"}, {"name": "A"}]}))) == [
        "counters"
    ]
    assert ok(gm.get(sheet)) == before


BODIES = {
    "cut short": b'{"name": ',
    "a list": b"[]",
    "null": b"null",
    "not UTF-8": '{"name": "מערה"}'.encode("cp1255"),
    "a damaged key": rb'{"\ud800": 1}',
    "thousands of brackets": b"[" * 100_000,
    "too large": b'{"name": "' + b"x" * 3_000_000 + b'"}',
}


@pytest.mark.parametrize("kind", BODIES)
@pytest.mark.parametrize("address", [CAMPAIGNS, ENCOUNTER])
def test_a_body_that_is_no_json_object(gm, address, kind):
    [message] = problems(gm.post(address, BODIES[kind], content_type=JSON)).values()
    assert HEBREW.search(message)


def test_nesting_on_either_side_of_pythons_own_limit(anyone):
    bodies = (f'{{"role": {"[" * depth}{"]" * depth}}}' for depth in range(800, 1000, 2))
    assert {anyone.post(ENCOUNTER, body, content_type=JSON).status_code for body in bodies} == {400}


def test_thousands_of_digits_are_told_the_range(anyone):
    body = f'{{"foes": {{"adjustment": {"9" * 5000}}}}}'
    assert "-9999 to 9999" in problems(anyone.post(ENCOUNTER, body, content_type=JSON))["foes.adjustment"]


def test_a_chunked_body_is_not_taken_for_an_empty_one(anyone):
    response = anyone.generic("POST", ENCOUNTER, headers={"Transfer-Encoding": "chunked"})
    assert "Content-Length" in problems(response)["detail"]


def test_other_refusals_are_json_in_the_callers_language_too(gm):
    answers = {
        404: gm.get("/api/v1/nothing/"),
        405: gm.delete(CAMPAIGNS),
        415: gm.post(CAMPAIGNS, {"name": "New"}, format="multipart"),
    }
    assert all(HEBREW.search(ok(answer, status)["detail"]) for status, answer in answers.items())
