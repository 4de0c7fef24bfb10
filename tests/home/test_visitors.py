"""The calculators and the rules page, with no account."""

import pytest

from tests.pages import HTMX, bands, form_values, problems, rating, read, row, text, warnings

RATING, ENCOUNTER = "/calculators/rating/", "/calculators/encounter/"


def calculate(client, url, typed, **options):
    having = "kind" if url == RATING else "purpose"
    return client.get(url, form_values(client.get(url), having) | typed, **options)


def test_the_rating_calculator_opens_on_the_books_example(client):
    response = client.get(RATING)
    assert rating(response) == 23
    assert read(response).one(data_chance=True).text == "73.8%"


def test_a_shared_address_gives_the_same_rating_in_either_language(client):
    typed = (
        row("modifiers", 0, source="Charm", value="1+")
        | row("modifiers", 3, source="Ring", value="2", rolls="save", tags="חומצה")
        | {"dice": "3ק12", "total": "26"}
    )
    shared = form_values(calculate(client, RATING, typed, headers={"Accept-Language": "he"}), "kind")
    response = client.get(RATING, shared, headers=HTMX)
    assert rating(response) == 26
    assert read(response).one(class_="verdict won").text == "Success"


def test_the_encounter_calculator_tells_planned_from_now(client):
    typed = (
        {"party_members-0-count": "2"}
        | row("party_members", 1, count="2", exhaustion="light")
        | row("foes", 0, tier="challenging", count="3")
    )
    response = calculate(client, ENCOUNTER, typed)
    assert bands(response) == ["normal", "hard"]
    assert warnings(response) == {"harder_than_planned", "hard_outside_milestone"}
    assert bands(client.get(ENCOUNTER, form_values(response, "purpose"), headers=HTMX)) == ["normal", "hard"]


def test_an_encounter_with_no_foes_has_no_band_and_says_why(client):
    response = client.get(ENCOUNTER)
    assert bands(response) == [""]
    assert "No foes yet" in text(response)


@pytest.mark.parametrize(
    ("url", "typed", "message"),
    [
        (RATING, {"dice": "3ק"}, "Dice : “3ק” does not say how many sides"),
        (RATING, {"dice": "0d6"}, "wrong number of dice"),
        (RATING, {"dice": "4d6kh3"}, "only added up"),
        (RATING, {"dexterity": "100"}, "Dexterity : 100 is out of range"),
        (RATING, {"dexterity": ""}, "no score in Dexterity"),
        (RATING, {"total": "37"}, "cannot total 37"),
        (RATING, {"kind": "skill_check", "skill": ""}, "must name its skill"),
        (RATING, row("modifiers", 0, source="Ring", value="much"), "row 1, Bonus or penalty"),
        (ENCOUNTER, row("foes", 0, tier="rabble", count="1001"), "Foes, row 1, How many : 1001"),
        (ENCOUNTER, {"foes_terrain_percent": "5"}, "5 is neither"),
        (ENCOUNTER, {"foes_free_ranged_rounds": "1", "party_free_ranged_rounds": "1"}, "Only one side"),
    ],
)
def test_a_mistake_gives_its_cause_and_no_result(client, url, typed, message):
    response = calculate(client, url, typed)
    assert message in problems(response)
    assert typed.items() <= form_values(response, next(iter(typed))).items()
    assert not bands(response)
    assert not read(response).all(data_rating=True)


@pytest.mark.parametrize("junk", ["", "\0", "9" * 5000, "-", "²"])
@pytest.mark.parametrize("url", [RATING, ENCOUNTER])
@pytest.mark.slow
def test_no_value_in_any_field_breaks_a_calculator(client, url, junk):
    rows = row("foes", 0, name="", tier="epic", count=1) | row("modifiers", 0, source="a", value=1, skills="")
    values = form_values(client.get(url), "kind" if url == RATING else "purpose") | rows
    for name in values:
        assert client.get(url, values | {name: junk}, headers=HTMX).status_code == 200, name


def test_the_rules_page_credits_the_author_and_marks_rulings(client):
    page = read(client.get("/rules/")).one("main").text
    assert "Gideon Orbach" in page
    assert page.count("Ruling") > 5
